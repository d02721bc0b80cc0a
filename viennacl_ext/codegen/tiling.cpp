#include "viennacl_ext/codegen/tiling.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "viennacl_ext/codegen/mask_stage.hpp"
#include "viennacl_ext/codegen/workload.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::codegen {
namespace {

tiling tuned_tiling(const workload& work) {
  const kernel_spec& spec = work.spec;
  const bool on_cpu = work.target.kind == device_kind::cpu;
  tiling form;
  if (spec.has(spec.lanes)) {
    // A GPU's packets are sized for memory, unless a whole block of them must fit its registers.
    const bool holds_block = spec.has(y_axis) && spec.has(z_axis);
    const std::size_t entry_bytes =
        on_cpu || holds_block ? spec.widest_bytes : spec.widest_memory_bytes;
    const std::size_t packet_bytes = on_cpu ? std::bit_floor(work.target.vector_bytes) : 16;
    form[spec.lanes].width =
        std::clamp<std::size_t>(packet_bytes / entry_bytes, 2, on_cpu ? widest_packet : 8);
  }
  // A work-item that made a whole word from numbers would not load them beside its neighbours.
  form.collects_bits = spec.stores_bits && spec.reads_numbers && !on_cpu &&
                       runtime::largest_group(work.target) >= gpu_group_size;
  if (spec.stores_bits && !form.collects_bits) form[x_axis].unroll = word_bits / form[x_axis].width;

  if (spec.has(z_axis)) {
    (on_cpu ? tile_cpu_reduction : tile_gpu_reduction)(work, form);
  } else {
    (on_cpu ? tile_cpu_map : tile_gpu_map)(work, form);
  }
  return form;
}

std::size_t workspace_bytes(const graph& values, const kernel_spec& spec, const tiling& form) {
  std::size_t bytes = 0;
  for (const value_id reduction : spec.reductions) {
    bytes += form[z_axis].items * form.totals_pitch() * bits_of(values[reduction].type) / 8;
  }
  if (form.collects_bits) bytes += spec.stores.size() * form.places() / form[x_axis].width;
  if (form.collects_lines) {
    for (const slot_id slot : spec.writes) {
      bytes += form.places() * bits_of(values.array(slot).type) / 8;
    }
  }
  return bytes * (form.compensates ? 2 : 1) + staged_mask_bytes(values, spec, form);
}

/// Halves the largest of the factors; false if all are 1.
bool halve_largest(std::initializer_list<std::size_t*> factors) {
  std::size_t& largest =
      **std::ranges::max_element(factors, {}, [](std::size_t* factor) { return *factor; });
  if (largest == 1) return false;
  largest /= 2;
  return true;
}

}  // namespace

std::vector<value_id> staged_term_masks(const kernel_spec& spec, const tiling& form) {
  std::vector<value_id> masks = spec.term_masks;
  if (form.stages_offsets) std::ranges::copy(spec.offset_masks, std::back_inserter(masks));
  return masks;
}

std::size_t workspace_budget(const device& target) {
  // The CPU form keeps its workspace on the stack, and within the second-level cache.
  return target.kind == device_kind::cpu ? std::size_t{192} << 10
                                         : target.local_memory_bytes * 7 / 8;
}

std::size_t staged_mask_bytes(const graph& values, const kernel_spec& spec, const tiling& form) {
  std::size_t bytes = 0;
  for (const auto& masks : {staged_term_masks(spec, form), spec.result_masks}) {
    for (const value_id mask : masks) bytes += mask_stage(values, spec, form, mask).words() * 4;
  }
  return bytes;
}

tiling choose_tiling(const graph& values, const kernel_spec& spec, const tile_extents& extents,
                     const device& target) {
  tiling form = tuned_tiling({values, spec, extents, target});
  auto& [x, y, z] = form.axes;

  const std::size_t largest_group = runtime::largest_group(target);
  while (form.group_size() > largest_group) halve_largest({&x.items, &y.items, &z.items});
  // Rounding errors grow with the number of runs that are added to one total.
  form.compensates = extents[z_axis] > 512 * form.run() &&
                     std::ranges::any_of(spec.reductions,
                                         [&](value_id id) { return values[id].is_floating_sum(); });
  const std::size_t budget = workspace_budget(target);
  std::size_t fixed = 1;
  while (workspace_bytes(values, spec, form) > budget &&
         (halve_largest({&x.steps, &y.steps, &z.steps, &form.runs}) ||
          halve_largest({&y.unroll, spec.stores_bits ? &fixed : &x.unroll}) ||
          halve_largest({form.collects_bits ? &fixed : &x.items, &y.items, &z.items}))) {
  }
  form.result_width = std::min(form.result_width, form.tile(x_axis));
  return form;
}

}  // namespace viennacl::ext::codegen
