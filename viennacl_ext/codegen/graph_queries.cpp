#include "viennacl_ext/codegen/graph_queries.hpp"

#include <bit>

namespace viennacl::ext::codegen {

std::set<value_id> reachable(const graph& values, std::span<const value_id> roots,
                             at_reductions rule) {
  std::set<value_id> found;
  std::vector<value_id> pending(roots.begin(), roots.end());
  while (!pending.empty()) {
    const value_id id = pending.back();
    pending.pop_back();
    if (!found.insert(id).second) continue;
    if (values[id].kind == value_kind::reduce && rule == at_reductions::stop) continue;
    pending.insert(pending.end(), values[id].inputs.begin(), values[id].inputs.end());
  }
  return found;
}

axis_id last_axis(axis_set axes) {
  return axes == 0 ? no_axis : static_cast<axis_id>(std::bit_width(axes) - 1);
}

axis_id best_lane_axis(const graph& values, std::span<const value_id> roots, axis_set candidates) {
  std::array<std::size_t, 64> traffic{};
  for (const value_id id : reachable(values, roots, at_reductions::go_on)) {
    const axis_id contiguous = values.contiguous_axis(id);
    if (contiguous == no_axis) continue;
    // Sizes are not known here, so each further axis is taken to be long.
    const std::size_t bits = bits_of(values[id].type) << 10 * std::popcount(values[id].axes);
    traffic[contiguous] += values[id].kind == value_kind::load ? bits : 1;
  }
  axis_id best = last_axis(candidates);
  for (axis_set rest = candidates; rest != 0; rest &= ~only(last_axis(rest))) {
    if (traffic[last_axis(rest)] > traffic[best]) best = last_axis(rest);
  }
  return best;
}

}  // namespace viennacl::ext::codegen
