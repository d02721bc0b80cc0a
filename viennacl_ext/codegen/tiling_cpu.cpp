// The CPU form: one work-item per group walks long contiguous runs in native vectors. It hardly
// depends on sizes, since building is slow on CPU drivers.

#include "viennacl_ext/codegen/workload.hpp"

namespace viennacl::ext::codegen {
namespace {

/// Holds a whole block at once: a square to transpose, or the points that share random numbers.
void unroll_over_block(const workload& work, tiling& form) {
  if (work.spec.transposes) {
    form[y_axis].unroll = form[x_axis].width;
  } else if (work.generates_along(x_axis)) {
    form[x_axis].unroll = 4;
  } else if (work.generates_along(y_axis)) {
    form[y_axis].unroll = 4;
  }
}

}  // namespace

void tile_cpu_map(const workload& work, tiling& form) {
  const bool transposes = work.spec.transposes;
  if (!work.spec.stores_bits) unroll_over_block(work, form);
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

}  // namespace viennacl::ext::codegen
