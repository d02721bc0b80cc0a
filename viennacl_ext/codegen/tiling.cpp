#include "viennacl_ext/codegen/tiling.hpp"

#include <algorithm>
#include <bit>

#include "viennacl_ext/codegen/mask_stage.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::codegen {
namespace {

/// What a tiling is chosen for. The numbers in this file were tuned with vx-bench, on PoCL with
/// AVX-512 and on an NVIDIA H200.
struct workload {
  const graph& values;
  const kernel_spec& spec;
  const tile_extents& extents;
  const device& target;

  bool has_many(tile_axis axis) const { return spec.has(axis) && extents[axis] > 1; }

  bool has_results_per_unit(std::size_t least) const {
    return extents[x_axis] * extents[y_axis] >= least * target.compute_units;
  }

  /// The bits that staged masks deliver at once along `axis`, or 1. A shorter tile wastes some.
  std::size_t staged_bits(tile_axis axis) const {
    std::size_t bits = 1;
    for (const value_id mask : spec.has(z_axis) ? spec.term_masks : spec.result_masks) {
      if (values.contiguous_axis(mask) != spec.axes[axis]) continue;
      bits = std::max(bits, staging_unit(values[mask]));
    }
    return bits;
  }

  /// Gives an axis enough steps to cover `entries`, and whole units of its masks.
  void cover(tiling& form, tile_axis axis, std::size_t entries) const {
    if (spec.has(axis)) {
      form[axis].steps = divide_up(std::max(entries, staged_bits(axis)), form[axis].stride());
    }
  }

  /// Whether a matrix of numbers must be moved entry by entry, as an offset view is.
  bool has_unaligned_matrix() const {
    return std::ranges::any_of(spec.arrays, [&](slot_id slot) {
      const array_traits& array = values.array(slot);
      return !array.aligned && array.type != element_type::mask &&
             array.dimensions == matrix_dimensions;
    });
  }

  /// Whether all targets are numbers in lines along x, of which some start anywhere in memory.
  bool stores_unaligned_lines() const {
    const auto is_lines = [&](const store& stored) {
      return values[stored.destination].type != element_type::mask &&
             values.contiguous_axis(stored.destination) == spec.axes[x_axis];
    };
    return std::ranges::all_of(spec.stores, is_lines) &&
           !std::ranges::all_of(spec.writes, [&](slot_id id) { return values.array(id).aligned; });
  }

  /// Whether a large map spends its time on random numbers rather than on memory.
  bool only_generates() const {
    return spec.reads.empty() && !spec.stores_bits && has_results_per_unit(1 << 16) &&
           std::ranges::any_of(spec.arguments,
                               [&](value_id id) { return values[id].kind == value_kind::random; });
  }

  bool reads_mask() const {
    return std::ranges::any_of(
        spec.reads, [&](slot_id slot) { return values.array(slot).type == element_type::mask; });
  }

  /// Whether a map's results are too large to stay in the cache, and are not there already.
  bool outgrows_cache() const {
    const std::size_t cache_bytes = std::max<std::size_t>(target.cache_bytes, 1 << 23);
    return !spec.stores_bits && std::ranges::all_of(spec.writes, [&](slot_id written) {
      const array_traits& array = values.array(written);
      return array.aligned && std::ranges::count(spec.reads, written) == 0 &&
             extents[x_axis] * extents[y_axis] * bits_of(array.type) / 8 > cache_bytes;
    });
  }
};

// The CPU form: one work-item per group walks long contiguous runs in native vectors. It hardly
// depends on sizes, since building is slow on CPU drivers.

void tile_cpu_map(const workload& work, tiling& form) {
  const bool transposes = work.spec.transposes;
  if (transposes && !work.spec.stores_bits) form[y_axis].unroll = form[x_axis].width;
  work.cover(form, x_axis, transposes ? 16 : 65536);
  work.cover(form, y_axis, transposes ? 1024 : 16);
  form.prefetch_bytes = transposes ? 128 : 2048;
  form.streams = work.outgrows_cache();
}

void tile_cpu_reduction(const workload& work, tiling& form) {
  const bool three_axes = work.spec.has(y_axis);
  const std::size_t width = form[work.spec.lanes].width;
  if (work.spec.has(x_axis)) form[x_axis].unroll = 4;
  if (work.has_many(y_axis)) {
    form[y_axis].unroll =
        work.target.vector_bytes >= 64 ? 4 : 2;  // AVX-512 has twice the registers.
    work.cover(form, y_axis, 16);
  }
  if (work.spec.lanes == z_axis) {
    work.cover(form, x_axis, 16);
    work.cover(form, z_axis, three_axes ? 1024 : (work.spec.has(x_axis) ? 512 : 64) * width);
  } else {
    work.cover(form, x_axis, three_axes ? 128 : 4096);
    form[z_axis].steps = three_axes ? 128 : 16;
    form.runs = divide_up(work.staged_bits(z_axis), form.run());
  }
  form.prefetch_bytes = 1024;
  form.result_width = width;
}

// The GPU form: neighbouring work-items load neighbouring packets, several at a time. Sizes fall
// into a few classes, so that few need a kernel of their own.

constexpr std::size_t gpu_group_size = 256;

/// Two packets in one share their addresses and their word of a mask.
void widen(axis_tiling& lanes) { lanes.width = std::min<std::size_t>(2 * lanes.width, 8); }

/// Several packets along x for each work-item, still moved beside its neighbours'. Reads past the
/// edge then repeat a neighbour's packet, so a target that is also read must be collected.
void interleave(tiling& form, std::size_t packets, std::size_t items) {
  form[x_axis].unroll = packets;
  form[x_axis].items = items;
  form.interleaves = true;
}

void tile_gpu_vector_map(const workload& work, tiling& form) {
  axis_tiling& x = form[x_axis];
  if (form.collects_lines) {
    interleave(form, 4, 128);
  } else if (work.only_generates()) {
    // More packets for each work-item spread the cost of its preamble.
    interleave(form, 4, 128);
    x.steps = 8;
  } else if (!work.spec.stores_bits || form.collects_bits) {
    x.steps = 4;
  }
}

/// Each piece of a line ends in sectors that it shares, so the pieces must be long.
void tile_gpu_unaligned_map(const workload& work, tiling& form) {
  auto& [x, y, z] = form.axes;
  x.items = 64;
  y = {.unroll = 4, .items = 2};
  if (!form.collects_lines) return;
  const bool generates_mask = work.staged_bits(x_axis) > 1;
  y = {.unroll = 4, .steps = generates_mask ? 2U : 1U};
  if (work.extents[x_axis] > x.stride()) {
    x.items = 128;
  } else if (!work.reads_mask() && !generates_mask) {
    interleave(form, 2, 32);
    y = {.unroll = 2, .items = 2};
  }
}

void tile_gpu_map(const workload& work, tiling& form) {
  auto& [x, y, z] = form.axes;
  if (!work.spec.has(x_axis)) return;
  x.items = gpu_group_size;
  const bool has_long_lines = !work.spec.stores_bits && work.extents[x_axis] >= 64;
  form.collects_lines = has_long_lines && work.stores_unaligned_lines();
  if (!work.spec.has(y_axis)) return tile_gpu_vector_map(work, form);
  if (has_long_lines && work.has_unaligned_matrix() && !work.spec.transposes &&
      work.staged_bits(y_axis) == 1) {
    return tile_gpu_unaligned_map(work, form);
  }
  const std::size_t group_strides = divide_up(work.extents[x_axis], x.stride());
  if (group_strides <= 128 || work.staged_bits(y_axis) > 1) x.items = 32;
  if (group_strides <= 8 || work.spec.transposes) x.items = 8;
  if (form.collects_bits) x.items = std::max(x.items, word_bits / x.width);
  y.items = gpu_group_size / x.items;
  const bool only_transposes = work.spec.transposes && !work.spec.stores_bits &&
                               work.staged_bits(x_axis) == 1 && !work.has_unaligned_matrix();
  if (only_transposes && x.width == 4) {
    x.items = 4;
    y.items = 16;
  }
  if (work.only_generates() && !form.collects_lines) x.steps = 4;
  if (x.unroll == 1) y.unroll = work.spec.transposes ? x.width : 4;
  if (work.spec.transposes && form.collects_lines) {
    const std::size_t packets = work.staged_bits(y_axis) > 1 ? 4 : 2;
    interleave(form, packets, 16 / packets);
    y.items = 16;
  }
  work.cover(form, y_axis, (work.staged_bits(x_axis) > 1 ? 8 : 4) * y.items);
}

/// A batch is bound by arithmetic, not by memory, so its work-items share loads in registers.
void tile_gpu_batch_along_lanes(const workload& work, tiling& form) {
  auto& [x, y, z] = form.axes;
  x = {.unroll = 4, .items = 4};
  z.items = 16;
  if (!work.has_many(y_axis)) return;
  y = {.unroll = 4, .items = 2};
  if (!work.has_results_per_unit(512)) return;
  y.items = 4;
  z = {.width = z.width, .items = 4, .steps = 32};
  widen(z);
  form.z_loop_unroll = 2;
}

/// For many short lines: few work-items to each have some packets to add before they fold.
void tile_gpu_short_lines(const workload& work, std::size_t packets, tiling& form) {
  auto& [x, y, z] = form.axes;
  z.items = packets <= 96 ? 4 : 8;
  x.unroll = 2;
  if (work.has_unaligned_matrix()) {
    z.items *= 2;
    if (!work.reads_mask()) {
      x.unroll = 1;
      form.z_loop_unroll = 2;
    }
  } else {
    widen(z);
    z.steps = 8;
  }
  x.items = 128 / z.items;
}

void tile_gpu_reduction_along_lanes(const workload& work, tiling& form) {
  auto& [x, y, z] = form.axes;
  const std::size_t packets = divide_up(work.extents[z_axis], z.width);
  z.steps = 16;
  if (work.spec.has(y_axis)) return tile_gpu_batch_along_lanes(work, form);
  if (work.has_results_per_unit(256) && packets <= 1024 && work.staged_bits(x_axis) == 1) {
    return tile_gpu_short_lines(work, packets, form);
  }
  form.z_loop_unroll = 4;
  z.items = gpu_group_size;
  if (!work.spec.has(x_axis)) return;
  const bool has_many_totals = work.spec.reductions.size() > 2;
  if (has_many_totals) form.z_loop_unroll = 2;
  if (packets > 2048 && work.staged_bits(z_axis) > 1 && work.staged_bits(x_axis) == 1) {
    // A group loads nothing while it generates a mask, so more and smaller ones take turns.
    z = {.width = z.width, .items = 128, .steps = 32};
    return;
  }
  if (packets <= 2048 || has_many_totals) z.items = 64;
  if (packets <= 256 || work.staged_bits(x_axis) > 1) {
    z.items = packets <= 32 ? 8 : 32;
    x.unroll = work.staged_bits(x_axis) > 1 ? 4 : 1;
  }
  x.items = gpu_group_size / z.items;
}

void tile_gpu_reduction_across_lanes(const workload& work, tiling& form) {
  auto& [x, y, z] = form.axes;
  // With few results, short lines of x leave more groups, and more work-items for z.
  const bool few_results = !work.has_results_per_unit(4096);
  const bool stages_along_x = work.staged_bits(x_axis) > 1;
  if (few_results && !work.spec.has(y_axis) && work.has_unaligned_matrix()) {
    x.items = 16;
    z = {.items = 32, .steps = 64};
    form.z_loop_unroll = 2;
    return;
  }
  const bool is_masked_batch = work.has_many(y_axis) && stages_along_x;
  form.z_loop_unroll = is_masked_batch ? 16 : 4;
  if (is_masked_batch && !few_results) {
    x.items = 16;
    widen(x);
    y = {.unroll = 2, .items = 4};
    z.steps = 128;
    return;
  }
  x.items = few_results && !stages_along_x ? 8 : 32;
  if (x.width == 2 && work.reads_mask() && !work.spec.has(y_axis)) widen(x);
  if (work.has_many(y_axis)) y = {.unroll = 4, .items = few_results ? 1U : 4U};
  z.items = gpu_group_size / (x.items * y.items);
  work.cover(form, z_axis, is_masked_batch ? 256 : work.spec.has(y_axis) ? 128 : 32 * z.items);
}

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

  if (!spec.has(z_axis)) {
    (on_cpu ? tile_cpu_map : tile_gpu_map)(work, form);
  } else if (on_cpu) {
    tile_cpu_reduction(work, form);
  } else {
    (spec.lanes == z_axis ? tile_gpu_reduction_along_lanes : tile_gpu_reduction_across_lanes)(work,
                                                                                              form);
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

std::size_t workspace_budget(const device& target) {
  // The CPU form keeps its workspace on the stack, and within the second-level cache.
  return target.kind == device_kind::cpu ? std::size_t{192} << 10
                                         : target.local_memory_bytes * 7 / 8;
}

std::size_t staged_mask_bytes(const graph& values, const kernel_spec& spec, const tiling& form) {
  std::size_t bytes = 0;
  for (const auto* masks : {&spec.term_masks, &spec.result_masks}) {
    for (const value_id mask : *masks) bytes += mask_stage(values, spec, form, mask).words() * 4;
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
