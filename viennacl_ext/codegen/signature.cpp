#include "viennacl_ext/codegen/signature.hpp"

#include <algorithm>
#include <functional>

#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/codegen/view_geometry.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

/// `sought` is one of the operands.
template <class Operand>
slot_id first_equal(const std::vector<Operand>& operands, const Operand& sought) {
  return static_cast<slot_id>(std::find(operands.data(), &sought, sought) - operands.data());
}

template <class Operand>
void find_equals(const std::vector<Operand>& operands, std::vector<slot_id>& same_as) {
  same_as.clear();
  for (const Operand& operand : operands) same_as.push_back(first_equal(operands, operand));
}

}  // namespace

void signature::describe(const operand_list& operands) {
  const std::vector<array_view>& views = operands.arrays;
  const std::size_t targets_end = views.size() - attached;
  const std::size_t targets_begin = targets_end - results.size();
  arrays.clear();
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    const array_view& view = views[slot];
    array_traits traits{first_equal(views, view), view.type,        view.shape.dimensions,
                        view.contiguous(),        is_aligned(view), shares_words(view)};
    if (view.type == element_type::mask && loops && loops->scatters) {
      traits = {traits.same_as, view.type, view.shape.dimensions, no_dimension, false, true};
    }
    if (slot >= targets_begin && repeats_entries(view)) {
      throw argument_error("assignment: a target with a stride of 0 would be written many times");
    }
    for (std::size_t target = targets_begin; target < targets_end; ++target) {
      if (slot < targets_begin) {
        // Bits cannot be read while others in their word are written.
        traits.overlaps_target |= overlap(view, views[target], word_bits) &&
                                  (view != views[target] || traits.shares_words);
      } else if (target > slot && overlap(view, views[target], 1)) {
        throw argument_error(runtime::concat("tie: targets ", slot - targets_begin + 1, " and ",
                                             target - targets_begin + 1, " overlap in memory"));
      }
    }
    arrays.push_back(traits);
  }
  find_equals(operands.arguments, same_argument);
  find_equals(operands.inner_extents, same_extent);
  subtrees = operands.subtrees;
  mentions = operands.mentions;
  functions = operands.functions;
}

bool signature::operator==(const signature& other) const {
  // With a predicate, these short lists are compared in line rather than by calls to memcmp.
  const auto same = [](const auto& a, const auto& b) {
    return std::ranges::equal(a, b, std::equal_to());
  };
  return loops == other.loops && attached == other.attached && same(results, other.results) &&
         same(subtrees, other.subtrees) && same(mentions, other.mentions) &&
         same(functions, other.functions) && same(arrays, other.arrays) &&
         same(same_argument, other.same_argument) && same(same_extent, other.same_extent);
}

// A tree type meets few layouts, so equality is left to tell those apart.
std::size_t signature::hash() const {
  std::size_t mixed = std::hash<lowering>{}(results.front());
  for (const subtree& part : subtrees) mixed = mixed * 31 + std::hash<lowering>{}(part.lower);
  return mixed;
}

}  // namespace viennacl::ext::codegen
