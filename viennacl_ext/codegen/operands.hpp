#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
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
/// mask). A mask's lines start on block boundaries.
struct array_view {
  cl_mem buffer = nullptr;  ///< null if there are no entries
  element_type type = element_type::f32;
  codegen::shape shape;
  std::size_t offset = 0;
  std::array<std::size_t, 3> strides{};
  std::size_t capacity = 0;
  cl_mem parent = nullptr;  ///< of a sub-buffer, with its start in bytes
  std::size_t parent_offset = 0;

  /// The dimension whose entries are adjacent, if there is one.
  dimension contiguous() const {
    if (shape.has(column) && strides[column] == 1) return column;
    return shape.has(row) && strides[row] == 1 ? row : no_dimension;
  }

  /// One past the last entry of a non-empty view.
  std::size_t end() const {
    return offset + (shape[row] - 1) * strides[row] + (shape[column] - 1) * strides[column] + 1;
  }

  friend bool operator==(const array_view&, const array_view&) = default;
};

/// A host value that is passed to the kernel. Copies share an identity, which lets the planner
/// see that two copies of an expression are the same work without looking at values.
class argument {
 public:
  template <class Value>
  explicit argument(const Value& value) : size_(sizeof value), identity_(next_identity()) {
    static_assert(sizeof value <= sizeof bytes_);
    std::memcpy(bytes_.data(), &value, sizeof value);
  }

  const void* data() const { return bytes_.data(); }
  std::size_t size() const { return size_; }

  friend bool operator==(const argument& a, const argument& b) {
    return a.identity_ == b.identity_;
  }

 private:
  static std::uint64_t next_identity();

  std::array<std::byte, 32> bytes_{};
  std::size_t size_;
  std::uint64_t identity_;
};

/// All that a statement knows only at run time, in the order in which its tree mentions it.
struct operand_list {
  std::vector<array_view> arrays;
  std::vector<argument> arguments;
  std::vector<std::size_t> reduced_extents;
};

}  // namespace viennacl::ext::codegen
