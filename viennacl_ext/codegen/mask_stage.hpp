#pragma once

#include <optional>
#include <string>

#include "viennacl_ext/codegen/tiling.hpp"

namespace viennacl::ext::codegen {

class kernel_source;

/// The bits that come at once: a generated block or a stored word.
inline std::size_t staging_unit(const value& mask) {
  return mask.kind == value_kind::bernoulli ? block_bits : word_bits;
}

/// A tile of a mask in a work-group's memory. Its bits are generated or fetched once and
/// then read in any direction: lines that are adjacent in the tile have adjacent words.
class mask_stage {
 public:
  mask_stage(const graph& values, const kernel_spec& spec, const tiling& form, value_id mask);

  /// From one word of a line to its next.
  std::size_t pitch() const { return pitch_; }
  std::size_t words() const { return window_ / word_bits * pitch_; }

  /// The loop that fills the array `name`.
  std::string fill(const std::string& name, kernel_source& source) const;
  /// For a point's position in the tile: its word is at word_index() + line_offset().
  std::string word_index(const std::array<std::string, 3>& position) const;
  std::size_t line_offset(point at) const;
  std::string bit_index(const std::array<std::string, 3>& position) const;

 private:
  std::string in_window(const std::array<std::string, 3>& position) const;
  std::string line_coordinate(tile_axis axis, const std::string& place) const;
  std::size_t extent(std::optional<tile_axis> axis) const { return axis ? form_.tile(*axis) : 1; }

  const graph& values_;
  const kernel_spec& spec_;
  const tiling& form_;
  value_id mask_;
  tile_axis packed_;
  std::optional<tile_axis> fast_, slow_;  ///< the other axes, which number the lines
  std::size_t unit_;
  std::size_t window_;  ///< bits in a line: the tile, widened to a whole unit
  std::size_t pitch_;
};

}  // namespace viennacl::ext::codegen
