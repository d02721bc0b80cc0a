// How the map skeleton is tiled on a GPU.

#include <bit>

#include "viennacl_ext/codegen/workload.hpp"

namespace viennacl::ext::codegen {
namespace {

/// Several packets along x for each work-item, still moved beside its neighbours'. Reads past the
/// edge then repeat a neighbour's packet, so a target that is also read must be collected.
void interleave(tiling& form, std::size_t packets, std::size_t items) {
  form[x_axis].unroll = packets;
  form[x_axis].items = items;
  form.interleaves = true;
}

void tile_gpu_vector_map(const workload& work, tiling& form) {
  if (form.collects_lines) {
    interleave(form, 4, 128);
  } else if (!work.spec.stores_bits || form.collects_bits) {
    form[x_axis].steps = 4;
  }
}

/// Every instruction counts, so each work-item spreads its preamble over many packets, and few
/// idle past the ends of lines.
void tile_gpu_generator(const workload& work, tiling& form) {
  auto& [x, y, z] = form.axes;
  const std::size_t packets = std::bit_ceil(divide_up(work.extents[x_axis], x.width));
  form.splits_off_edges = !form.collects_lines;
  if (!work.spec.has(y_axis)) {
    interleave(form, 8, 64);
    x.steps = form.collects_lines ? 1 : 4;
  } else if (form.collects_lines) {
    x.steps = 8;
    x.items = std::clamp<std::size_t>(packets / x.steps, 8, 32);
    y.unroll = work.generates_along(y_axis) ? 4 : 2;
    y.items = 64 / x.items;
  } else {
    x.steps = 4;
    x.items = std::clamp<std::size_t>(packets, 8, 32);
    y = {.items = 32 / x.items, .steps = 2};
    y.unroll = std::min<std::size_t>(std::bit_ceil(work.extents[y_axis]), 8);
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
    const bool still_too_narrow = work.extents[x_axis] > x.stride();
    if (still_too_narrow && work.mostly_writes()) x.steps = 2;
  } else if (!work.reads_mask() && !generates_mask) {
    interleave(form, 2, 32);
    y = {.unroll = 2, .items = 2};
  }
}

}  // namespace

void tile_gpu_map(const workload& work, tiling& form) {
  auto& [x, y, z] = form.axes;
  if (!work.spec.has(x_axis)) return;
  x.items = gpu_group_size;
  const bool has_long_lines = !work.spec.stores_bits && work.extents[x_axis] >= 64;
  form.collects_lines =
      has_long_lines && work.stores_lines_of_numbers() && work.suffers_partial_sectors();
  if (work.only_generates()) return tile_gpu_generator(work, form);
  if (!work.spec.has(y_axis)) return tile_gpu_vector_map(work, form);
  if (has_long_lines && (form.collects_lines || work.has_unaligned_matrix()) &&
      !work.spec.transposes && work.staged_bits(y_axis) == 1) {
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
  if (x.unroll == 1) y.unroll = work.spec.transposes ? x.width : 4;
  if (work.spec.transposes && form.collects_lines) {
    const std::size_t packets = work.staged_bits(y_axis) > 1 ? 4 : 2;
    interleave(form, packets, 16 / packets);
    y.items = 16;
  }
  work.cover(form, y_axis, (work.staged_bits(x_axis) > 1 ? 8 : 4) * y.items);
}

}  // namespace viennacl::ext::codegen
