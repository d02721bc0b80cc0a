#pragma once

#include <cstdint>
#include <vector>

#include "viennacl_ext/codegen/operands.hpp"

namespace viennacl::ext::codegen {

struct skeleton;

/// What an array's kernels depend on, apart from its values and sizes.
struct array_traits {
  slot_id same_as = 0;  ///< the first identical view
  element_type type = element_type::f32;
  dimension_set dimensions = scalar_dimensions;
  dimension contiguous = no_dimension;
  /// Lines start on packet boundaries (blocks, for a mask), and their last packets lie inside the
  /// buffer.
  bool aligned : 1 = false;
  /// A mask that is not aligned, or whose words also hold entries from outside it.
  bool shares_words : 1 = false;
  /// Shares memory with a target of which it is not an identical view.
  bool overlaps_target : 1 = false;

  friend bool operator==(const array_traits&, const array_traits&) = default;
};

/// Everything that decides a statement's plan, and so its key in the cache.
struct signature {
  std::vector<lowering> results;
  std::vector<subtree> subtrees;
  std::vector<slot_id> mentions;
  std::vector<const element_function*> functions;
  /// If set, the targets are computed in these loops, with `attached` further arrays at hand.
  const skeleton* loops = nullptr;
  slot_id attached = 0;
  std::vector<array_traits> arrays;  ///< the operands, a target for each result, the attached ones
  std::vector<slot_id> same_argument;
  std::vector<slot_id> same_extent;

  /// Fills in all but `results`, `loops` and `attached`, reusing the memory of an earlier
  /// statement. Throws if the targets would write an entry twice.
  void describe(const operand_list& operands);
  std::size_t first_target() const { return first_attached() - results.size(); }
  std::size_t first_attached() const { return arrays.size() - attached; }
  std::size_t hash() const;

  bool operator==(const signature& other) const;
};

}  // namespace viennacl::ext::codegen
