#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "viennacl_ext/codegen/element_type.hpp"
#include "viennacl_ext/codegen/shape.hpp"
#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::codegen {

/// The most entries that a kernel loads or stores at once.
inline constexpr std::size_t widest_packet = 16;
/// Masks are stored in words, and generated and padded in blocks, of this many bits.
inline constexpr std::size_t word_bits = 32;
inline constexpr std::size_t block_bits = 128;

/// Where an array's entries lie. Offsets, strides and the capacity count entries (bits, for a
/// mask). A stride that runs backwards wraps around.
struct array_view {
  cl_mem buffer = nullptr;  ///< null if there are no entries
  element_type type = element_type::f32;
  codegen::shape shape;
  std::size_t offset = 0;
  std::array<std::size_t, 3> strides{};
  std::size_t capacity = 0;
  cl_mem parent = nullptr;  ///< of a sub-buffer, with its start in bytes
  std::size_t parent_offset = 0;
  bool padded = true;  ///< of a mask: whatever follows a line in its last word is padding

  /// The dimension whose entries are adjacent, if there is one.
  dimension contiguous() const {
    if (shape.has(column) && strides[column] == 1) return column;
    return shape.has(row) && strides[row] == 1 ? row : no_dimension;
  }

  std::ptrdiff_t signed_stride(dimension along) const {
    return static_cast<std::ptrdiff_t>(strides[along]);
  }
  /// The lowest entry of a non-empty view, and one past the highest.
  std::size_t begin() const { return offset + reach(row, false) + reach(column, false); }
  std::size_t end() const { return offset + reach(row, true) + reach(column, true) + 1; }
  std::size_t reach(dimension along, bool forwards) const {
    return (signed_stride(along) > 0) == forwards ? (shape[along] - 1) * strides[along] : 0;
  }

  friend bool operator==(const array_view&, const array_view&) = default;
};

/// What a generator of random values is passed. Matches random_t in skeletons/common.cl.
struct random_argument {
  std::array<std::uint32_t, 2> seed;
  std::uint32_t example = 0;
  std::uint32_t draw = 0;       ///< the last word of Philox's counter
  std::uint32_t threshold = 0;  ///< of a Bernoulli mask, with all ones next if it keeps everything
  std::uint32_t keep_all = 0;
};

/// A host value that is passed to the kernel. Copies share an identity, which lets the planner
/// see that two copies of an expression are the same work without looking at values.
class argument {
 public:
  template <class Value>
  explicit argument(const Value& value) : identity_(next_identity()) {
    static_assert(sizeof value <= sizeof words_);
    std::memcpy(words_.data(), &value, sizeof value);
  }

  /// The value's bytes, padded with zeros.
  const std::array<std::uint64_t, 3>& words() const { return words_; }
  template <class Value>
  Value as() const {
    Value value;
    std::memcpy(static_cast<void*>(&value), words_.data(), sizeof value);
    return value;
  }

  friend bool operator==(const argument& a, const argument& b) {
    return a.identity_ == b.identity_;
  }

 private:
  /// A counter and its reading. Each plug-in that links the library has a counter of its own.
  using identity = std::pair<const void*, std::uint64_t>;
  static identity next_identity();

  std::array<std::uint64_t, 3> words_{};
  identity identity_;
};

class graph;
class shared_tree;
struct element_function;
using value_id = std::uint32_t;
using slot_id = std::uint32_t;

/// A loop of the statement. The same axis always has the same extent.
using axis_id = std::uint8_t;
inline constexpr axis_id no_axis = 0xff;
/// The axis that each dimension of a node runs along.
using axis_map = std::array<axis_id, 3>;

/// Adds a tree to a graph and gives its root. There is one such function per tree type.
using lowering = value_id (*)(graph&, axis_map);

/// A place in each list of an operand_list.
struct operand_cursor {
  slot_id arrays = 0, arguments = 0, inner_extents = 0, mentions = 0, functions = 0;

  friend bool operator==(const operand_cursor&, const operand_cursor&) = default;
};

/// A shared_tree that has been bound, and where its operands start.
struct subtree {
  lowering lower;
  operand_cursor start;

  friend bool operator==(const subtree&, const subtree&) = default;
};

/// An operand that a routine has computed ahead of the statement.
struct computed_array {
  argument identity;
  std::string_view routine;
  array_view view;
  std::shared_ptr<void> memory;
};

/// All that a statement knows only at run time, in the order in which its tree mentions it.
struct operand_list {
  std::vector<array_view> arrays;
  std::vector<argument> arguments;
  std::vector<std::size_t> inner_extents;
  std::vector<slot_id> mentions;  ///< of trees in `shared`
  std::vector<std::shared_ptr<const shared_tree>> shared;
  std::vector<subtree> subtrees;                   ///< one for each of those that has been bound
  std::vector<const element_function*> functions;  ///< they last until the program ends
  std::vector<computed_array> computed;
  bool runs_routines = true;  ///< false if the statement is only explained
};

}  // namespace viennacl::ext::codegen
