// How the reduce skeleton is tiled on a GPU.

#include "viennacl_ext/codegen/workload.hpp"

namespace viennacl::ext::codegen {
namespace {

/// Two packets in one share their addresses and their word of a mask.
void widen(axis_tiling& lanes) { lanes.width = std::min<std::size_t>(2 * lanes.width, 8); }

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
    form.stages_offsets = true;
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

}  // namespace

void tile_gpu_reduction(const workload& work, tiling& form) {
  if (work.spec.lanes == z_axis) return tile_gpu_reduction_along_lanes(work, form);
  tile_gpu_reduction_across_lanes(work, form);
}

}  // namespace viennacl::ext::codegen
