#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "viennacl_ext/codegen/kernel_source.hpp"

namespace viennacl::ext::codegen {

/// Every point of a work-item's unrolled block.
std::vector<point> unrolled_points(const tiling& form);

/// Writes the straight-line code of a loop body in which x, y and z are positions in the tile.
/// Each value gets a variable, shared by all points at which it is the same.
class body_writer {
 public:
  /// Packets hold `width` entries along `lanes`.
  body_writer(kernel_source& source, phase where, tile_axis lanes, std::size_t width);

  /// Declares that no packet along the lanes reaches past the end.
  void assume_whole_packets() { whole_packets_ = true; }
  /// Declares that all points lie inside the tile, with whole packets. Not for storing masks.
  void assume_inside() { whole_packets_ = all_inside_ = true; }

  /// A value as a full packet, even if it does not vary along the lanes.
  std::string packet(value_id id, point at);
  /// Computes all the kernel's results at `points`, then stores those that lie inside the tile.
  void store_results(const std::vector<point>& points);

  /// Of a number in its array.
  std::string address(value_id load, point at);
  /// The line that stores the 32 bits of a mask from `at` on.
  std::string store_word(value_id destination, const std::string& bits, point at);

  /// Names an expression; asking for the same expression again gives the same name.
  std::string variable(const std::string& type, const std::string& expression);
  void write(const std::string& lines) { text_ += lines; }
  const std::string& text() const { return text_; }

 private:
  // body_writer.cpp
  bool varies_along_lanes(value_id id) const;
  std::size_t width_of(value_id id) const { return varies_along_lanes(id) ? width_ : 1; }
  std::string natural(value_id id, point at);
  std::string in_width_of(value_id user, value_id input, point at);
  std::string compute(value_id id, point at);
  std::string apply(value_id id, point at);
  std::array<std::string, 3> position(point at) const;
  std::string place_in_tile(point at) const;
  std::string inside(point at) const;
  bool is_surely_inside(point at) const { return all_inside_ || at == point{}; }
  std::string clamped(tile_axis axis, point at) const;
  std::string coordinate(tile_axis axis, point at);
  std::string coordinates(axis_id axis, point at, std::size_t width);
  std::string lanes_left(point at);
  std::string index(value_id load, point at);
  std::string lane_stride(value_id load) const;

  // body_numbers.cpp
  std::string aligned_packet(value_id load, const std::string& index) const;
  void prefetch(value_id load, const std::string& index);
  std::string load_numbers(value_id id, point at);
  std::string load_transposed(value_id id, point at);
  std::string store_numbers(const store& stored, point at);
  std::string look_up(value_id id, const std::string& offsets, const std::string& skipped);
  std::string gather(value_id id, point at);

  // body_masks.cpp
  struct located_bit {
    std::string word;  ///< a packet of words if the lanes cross the mask's lines
    std::string bit;
  };
  located_bit locate_bit(value_id id, point at);
  std::string load_mask(value_id id, point at);
  bool has_word_form(value_id id) const;
  std::string word(value_id id, point at);
  std::string pack(value_id id, point at, std::size_t count);
  std::string store_bits(const store& stored, point at);

  // body_random.cpp
  std::string random_blocks(value_id id, point at, std::size_t calls, bool consecutive);
  std::string packet_of_blocks(value_id id, point at);
  std::string random_entries(value_id id, point at);

  kernel_source& source_;
  const graph& values_;
  const kernel_spec& spec_;
  phase phase_;
  tile_axis lanes_;
  std::size_t width_;
  bool whole_packets_ = false;
  bool all_inside_ = false;
  std::map<std::pair<value_id, point>, std::string> computed_;
  std::map<std::pair<value_id, std::size_t>, std::string> packets_along_y_;  ///< by x
  std::map<std::string, std::string> variables_;
  std::set<std::string> generated_;
  std::string text_;
};

}  // namespace viennacl::ext::codegen
