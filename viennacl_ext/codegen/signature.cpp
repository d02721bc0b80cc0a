#include "viennacl_ext/codegen/signature.hpp"

#include <algorithm>
#include <functional>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

template <class Operand>
slot_id first_equal(const std::vector<Operand>& operands, const Operand& sought) {
  return static_cast<slot_id>(std::find(operands.begin(), operands.end(), sought) -
                              operands.begin());
}

template <class Operand>
void find_equals(const std::vector<Operand>& operands, std::vector<slot_id>& same_as) {
  same_as.clear();
  for (const Operand& operand : operands) same_as.push_back(first_equal(operands, operand));
}

bool is_aligned(const array_view& view) {
  const dimension contiguous = view.contiguous();
  if (contiguous == no_dimension) return false;
  if (view.shape.empty()) return true;
  return view.offset % widest_packet == 0 &&
         view.strides[contiguous == row ? column : row] % widest_packet == 0 &&
         round_up(view.end(), widest_packet) <= view.capacity;
}

/// Whether the address ranges meet. Views that interleave count as overlapping.
bool overlap(const array_view& a, const array_view& b) {
  const auto root = [](const array_view& view) { return view.parent ? view.parent : view.buffer; };
  const auto bit = [](const array_view& view, std::size_t entry) {
    return view.parent_offset * 8 + entry * bits_of(view.type);
  };
  return root(a) && root(a) == root(b) && bit(a, a.offset) < bit(b, b.end()) &&
         bit(b, b.offset) < bit(a, a.end());
}

}  // namespace

void signature::describe(const operand_list& operands) {
  const std::vector<array_view>& views = operands.arrays;
  const std::size_t targets_begin = views.size() - results.size();
  arrays.clear();
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    const array_view& view = views[slot];
    array_traits traits{first_equal(views, view), view.type, view.shape.dimensions,
                        view.contiguous(), is_aligned(view)};
    for (std::size_t target = targets_begin; target < views.size(); ++target) {
      if (target == slot || !overlap(view, views[target])) continue;
      if (slot >= targets_begin) {
        throw argument_error(runtime::concat("tie: targets ", slot - targets_begin + 1, " and ",
                                             target - targets_begin + 1, " overlap in memory"));
      }
      if (view != views[target]) traits.overlaps_target = true;
    }
    arrays.push_back(traits);
  }
  find_equals(operands.arguments, same_argument);
  find_equals(operands.reduced_extents, same_extent);
}

// A tree type meets few layouts, so equality is left to tell those apart.
std::size_t signature::hash() const { return std::hash<lowering>{}(results.front()); }

}  // namespace viennacl::ext::codegen
