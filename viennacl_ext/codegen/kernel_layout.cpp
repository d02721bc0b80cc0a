#include "viennacl_ext/codegen/kernel_layout.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "viennacl_ext/codegen/skeleton.hpp"

namespace viennacl::ext::codegen {
namespace {

enum class at_reductions { stop, go_on };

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

bool is_leaf_array(const value& leaf) {
  return leaf.kind == value_kind::load || leaf.kind == value_kind::bernoulli;
}

axis_id last_axis(axis_set axes) {
  return axes == 0 ? no_axis : static_cast<axis_id>(std::bit_width(axes) - 1);
}

template <class Id>
void add_once(std::vector<Id>& ids, Id id) {
  if (std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
}

bool crosses(const graph& values, value_id leaf, axis_id lanes) {
  return (values[leaf].axes & only(lanes)) != 0 && values.contiguous_axis(leaf) != lanes;
}

/// Notes what the values of one phase read, and returns the masks that it must stage.
std::vector<value_id> survey(const graph& values, const std::set<value_id>& phase, axis_id lanes,
                             kernel_spec& spec) {
  std::vector<value_id> staged;
  for (const value_id id : phase) {
    const value& used = values[id];
    const bool generated = used.kind == value_kind::bernoulli;
    spec.widest_bytes = std::max(spec.widest_bytes, bits_of(used.type) / 8);
    if (used.kind == value_kind::load) add_once(spec.reads, used.slot);
    if (generated || used.kind == value_kind::argument) add_once(spec.arguments, id);
    if (!is_leaf_array(used) || !(generated || crosses(values, id, lanes))) continue;
    if (used.type == element_type::mask) {
      staged.push_back(id);
    } else {
      spec.gathers = true;
    }
  }
  return staged;
}

}  // namespace

axis_id best_lane_axis(const graph& values, std::span<const value_id> roots, axis_set candidates) {
  std::array<std::size_t, 64> traffic{};
  for (const value_id id : reachable(values, roots, at_reductions::go_on)) {
    if (!is_leaf_array(values[id]) || values.contiguous_axis(id) == no_axis) continue;
    // Sizes are not known here, so each further axis is taken to be long.
    const std::size_t bits = bits_of(values[id].type) << 10 * std::popcount(values[id].axes);
    traffic[values.contiguous_axis(id)] += values[id].kind == value_kind::load ? bits : 1;
  }
  axis_id best = last_axis(candidates);
  for (axis_set rest = candidates; rest != 0; rest &= ~only(last_axis(rest))) {
    if (traffic[last_axis(rest)] > traffic[best]) best = last_axis(rest);
  }
  return best;
}

kernel_spec lay_out_kernel(const graph& values, std::vector<store> stores) {
  kernel_spec spec;
  spec.stores = std::move(stores);
  std::vector<value_id> result_roots;
  std::vector<value_id> destinations;
  axis_id packed = no_axis;
  for (const auto [result, destination] : spec.stores) {
    result_roots.push_back(result);
    destinations.push_back(destination);
    spec.writes.push_back(values[destination].slot);
    if (values[destination].type == element_type::mask) {
      packed = values.contiguous_axis(destination);
    }
  }
  const std::set<value_id> results = reachable(values, result_roots, at_reductions::stop);
  std::vector<value_id> term_roots;
  for (const value_id id : results) {
    if (values[id].kind != value_kind::reduce) continue;
    spec.reductions.push_back(id);
    term_roots.insert(term_roots.end(), values[id].inputs.begin(), values[id].inputs.end());
  }

  const axis_set kept = values[destinations.front()].axes;
  spec.stores_bits = packed != no_axis;
  if (spec.reductions.empty()) {
    spec.skeleton = &map_skeleton;
    // Scattered stores cost more than gathered loads, and a work-item must own whole words of bits.
    spec.axes[x_axis] = spec.stores_bits ? packed : best_lane_axis(values, destinations, kept);
  } else {
    const value& reduction = values[spec.reductions.front()];
    const axis_id lanes = best_lane_axis(values, term_roots, kept | only(reduction.reduced));
    spec.skeleton = reduction.reduction->skeleton;
    spec.lanes = lanes == reduction.reduced ? z_axis : x_axis;
    spec.axes[z_axis] = reduction.reduced;
    spec.axes[x_axis] = spec.lanes == x_axis ? lanes : best_lane_axis(values, destinations, kept);
  }
  spec.axes[y_axis] = last_axis(kept & ~only(spec.axes[x_axis]));

  spec.result_masks = survey(values, results, spec.axes[x_axis], spec);
  spec.term_masks = survey(values, reachable(values, term_roots, at_reductions::stop),
                           spec.axes[spec.lanes], spec);
  spec.arrays = spec.reads;
  for (const auto [result, destination] : spec.stores) {
    add_once(spec.arrays, values[destination].slot);
    spec.gathers |= crosses(values, destination, spec.axes[x_axis]);
  }
  return spec;
}

}  // namespace viennacl::ext::codegen
