#include "viennacl_ext/codegen/kernel_layout.hpp"

#include <algorithm>

#include "viennacl_ext/codegen/graph_queries.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"

namespace viennacl::ext::codegen {
namespace {

template <class Id>
void add_once(std::vector<Id>& ids, Id id) {
  if (std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
}

bool crosses(const graph& values, value_id leaf, axis_id lanes) {
  const axis_id contiguous = values.contiguous_axis(leaf);
  return (values[leaf].axes & only(lanes)) != 0 && contiguous != lanes && contiguous != no_axis;
}

std::size_t bytes_of(const value& packed) { return bits_of(packed.type) / 8; }

/// Notes what the values of one phase need.
void survey(const graph& values, std::span<const value_id> roots, axis_id lanes,
            kernel_spec& spec) {
  for (const value_id id : reachable(values, roots, at_reductions::stop)) {
    const value& used = values[id];
    spec.widest_bytes = std::max(spec.widest_bytes, bytes_of(used));
    if (used.reads_array()) {
      add_once(spec.reads, used.slot);
      spec.widest_memory_bytes = std::max(spec.widest_memory_bytes, bytes_of(used));
      spec.reads_numbers |= used.type != element_type::mask;
      spec.transposes |= used.type != element_type::mask && crosses(values, id, lanes);
    }
    if (used.takes_argument()) add_once(spec.arguments, id);
    spec.records_faults |=
        used.function && (!used.function->check.empty() || used.function->records_faults);
  }
}

std::vector<value_id> reductions_behind(const graph& values, std::span<const value_id> roots) {
  std::vector<value_id> found;
  for (const value_id id : reachable(values, roots, at_reductions::stop)) {
    if (values[id].kind != value_kind::reduce) continue;
    add_once(found, id);
    if (values[id].reduction->locates) add_once(found, values[id].located);
  }
  std::stable_partition(found.begin(), found.end(),
                        [&](value_id id) { return values[id].reduction->locates; });
  return found;
}

void note_offset_masks(const graph& values, std::span<const value_id> terms, kernel_spec& spec) {
  if (spec.lanes != z_axis || !spec.has(x_axis)) return;
  for (const value_id id : reachable(values, terms, at_reductions::stop)) {
    const value& mask = values[id];
    if (mask.kind == value_kind::load && mask.type == element_type::mask &&
        !values.array(mask.slot).aligned && mask.axes == axes_in(spec.axes) &&
        values.contiguous_axis(id) == spec.axes[z_axis]) {
      spec.offset_masks.push_back(id);
    }
  }
}

}  // namespace

void add_staged_masks(const graph& values, std::span<const value_id> roots, axis_id lanes,
                      std::vector<value_id>& staged) {
  for (const value_id id : reachable(values, roots, at_reductions::stop)) {
    const value& mask = values[id];
    if (mask.kind == value_kind::bernoulli ||
        (mask.type == element_type::mask && crosses(values, id, lanes))) {
      add_once(staged, id);
    }
  }
}

kernel_spec lay_out_kernel(const graph& values, std::vector<store> stores) {
  kernel_spec spec;
  spec.stores = std::move(stores);
  std::vector<value_id> results;
  std::vector<value_id> destinations;
  axis_id packed = no_axis;
  for (const auto [result, destination] : spec.stores) {
    results.push_back(result);
    destinations.push_back(destination);
    spec.writes.push_back(values[destination].slot);
    if (stores_words(values, destination)) packed = values.contiguous_axis(destination);
  }
  spec.reductions = reductions_behind(values, results);
  std::vector<value_id> terms;
  for (const value_id id : spec.reductions) {
    terms.insert(terms.end(), values[id].inputs.begin(), values[id].inputs.end());
  }

  const axis_set kept = values[destinations.front()].axes;
  spec.stores_bits = packed != no_axis;
  // Scattered stores cost more than gathered loads, and a work-item must own whole words of bits.
  spec.axes[x_axis] = spec.stores_bits ? packed : best_lane_axis(values, destinations, kept);
  spec.axes[y_axis] = last_axis(kept & ~only(spec.axes[x_axis]));
  spec.skeleton = &map_skeleton;
  if (!spec.reductions.empty()) {
    const value& reduction = values[spec.reductions.front()];
    spec.skeleton = reduction.reduction->skeleton;
    spec.axes[z_axis] = reduction.reduced;
    spec.skeleton->arrange(values, terms, spec);
  }

  add_staged_masks(values, results, spec.axes[x_axis], spec.result_masks);
  add_staged_masks(values, terms, spec.axes[spec.lanes], spec.term_masks);
  note_offset_masks(values, terms, spec);
  survey(values, results, spec.axes[x_axis], spec);
  survey(values, terms, spec.axes[spec.lanes], spec);
  spec.arrays = spec.reads;
  for (const value_id destination : destinations) {
    add_once(spec.arrays, values[destination].slot);
    spec.transposes |= crosses(values, destination, spec.axes[x_axis]);
    if (spec.reductions.empty()) {
      spec.widest_memory_bytes = std::max(spec.widest_memory_bytes, bytes_of(values[destination]));
    }
  }
  return spec;
}

void use_own_loops(const signature& statement, kernel_spec& spec) {
  spec.skeleton = statement.loops;
  spec.records_faults = true;
  for (std::size_t slot = statement.first_attached(); slot < statement.arrays.size(); ++slot) {
    spec.arrays.push_back(static_cast<slot_id>(slot));
    spec.writes.push_back(static_cast<slot_id>(slot));
  }
}

void arrange_by_terms(const graph& values, std::span<const value_id> terms, kernel_spec& spec) {
  const axis_id lanes = best_lane_axis(values, terms, axes_in(spec.axes));
  if (lanes == spec.axes[y_axis]) std::swap(spec.axes[x_axis], spec.axes[y_axis]);
  spec.lanes = spec.name_of(lanes);
}

}  // namespace viennacl::ext::codegen
