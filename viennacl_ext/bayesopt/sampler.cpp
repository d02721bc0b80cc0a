#include "viennacl_ext/bayesopt/sampler.hpp"

#include <algorithm>

#include "viennacl_ext/bayesopt/kernel_arguments.hpp"
#include "viennacl_ext/bayesopt/normals.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using codegen::divide_up;
using codegen::element_type;
using codegen::round_up;
using primitives::launcher;

enum { supplied_mode, sobol_mode, philox_mode };

/// Beyond this, a GPU's registers cannot hold the sums.
constexpr std::size_t most_points_in_registers = 12;
constexpr std::size_t largest_shared_normals = std::size_t{32} << 20;

/// A work-item stays with one scramble, so a group has one or a multiple of their number.
launcher sampling_launcher(runtime::queue& queue) {
  const launcher widest(queue, 128);
  return widest.group_size() < scrambles ? launcher(queue, 1) : widest;
}

runtime::queue& queue_for(const problem& posed) {
  return bridge::queue_of(bridge::context_or_current(posed.context));
}

/// The samples that a work-group takes at once.
std::size_t step_of(const launcher& launch) {
  return launch.on_cpu_form() ? scrambles : launch.group_size();
}

std::size_t steps_per_run(const launcher& launch, std::size_t m) {
  return m <= most_points_in_registers ? 256 : launch.on_cpu_form() ? 16 : 1;
}

std::size_t staged_count(const launcher& launch, std::size_t m) {
  return m <= most_points_in_registers ? 0 : steps_per_run(launch, m) * step_of(launch) * 2 * m;
}

/// Fewer would not repay a group's start and its final sums.
std::size_t least_steps_for(const launcher& launch, std::size_t m) {
  return launch.on_cpu_form() ? 64 : m <= most_points_in_registers ? 4 : 1;
}

/// Of each work-group, if `sets` of them take the same samples.
std::size_t span_of(const launcher& launch, std::size_t samples, std::size_t sets,
                    std::size_t least_steps, std::size_t most_parts) {
  const std::size_t step = step_of(launch);
  const std::size_t to_fill_device = divide_up(4 * launch.queue().device().compute_units, sets);
  const std::size_t to_stay_accurate = divide_up(samples, step << 14);
  const std::size_t parts =
      std::max(std::min(to_fill_device, divide_up(samples, least_steps * step)), to_stay_accurate);
  return round_up(divide_up(samples, std::clamp<std::size_t>(most_parts, 1, parts)), step);
}

std::string philox_for(element_type /*type*/, std::size_t group_size) {
  return codegen::fill_in(codegen::embedded_kernel("functions/philox.cl"),
                          {{"N", group_size == 1 ? "8" : ""}});
}

int mode_of(const sampling& wanted) {
  return wanted.generator == generator::sobol ? sobol_mode : philox_mode;
}

/// No buffer for Philox.
runtime::buffer_pool::lease uploaded_sobol_table(const launcher& launch, const sampling& wanted,
                                                 std::size_t m) {
  if (wanted.generator != generator::sobol) return launch.queue().borrow(0);
  // The kernel looks a step ahead.
  const std::vector<std::uint32_t> words =
      sobol_table(wanted, m, wanted.samples + 2 * step_of(launch));
  const std::size_t bytes = words.size() * sizeof words[0];
  auto memory = launch.queue().borrow(bytes);
  launch.queue().write(memory.get(), {.line_bytes = bytes}, words.data());
  return memory;
}

bool can_be_sampled_from(const codegen::array_view& normals) {
  return normals.offset == 0 && normals.strides[codegen::row] == 1 &&
         normals.end() + scrambles <= normals.capacity;
}

/// Column-major, with room for whole packets.
codegen::array_view normals_layout(element_type type, std::size_t samples, std::size_t m) {
  // A pitch that is no power of two spreads the columns over the cache.
  const std::size_t pitch = round_up(samples, 32) + 16;
  return {.type = type,
          .shape = codegen::shape::matrix(samples, m),
          .strides = {0, 1, pitch},
          .capacity = pitch * m};
}

void draw_normals(runtime::queue& queue, const sampling& wanted,
                  const codegen::array_view& normals) {
  const launcher launch = sampling_launcher(queue);
  const std::size_t m = normals.shape[codegen::column];
  const std::size_t span =
      span_of(launch, wanted.samples, 1, launch.on_cpu_form() ? 64 : 1, SIZE_MAX);
  launch({.name = "bayesopt/draw",
          .mode = mode_of(wanted),
          .a = normals.type,
          .definitions = philox_for,
          .includes = {"bayesopt/packets", "bayesopt/normals"}},
         divide_up(wanted.samples, span), uploaded_sobol_table(launch, wanted, m).get(),
         key_of(wanted), m, wanted.samples, span, normals.buffer, normals.strides[codegen::column]);
}

}  // namespace

bridge::array drawn_normals(const sampling& wanted, std::size_t points, element_type type) {
  require_valid(wanted, points);
  codegen::array_view layout = normals_layout(type, wanted.samples, points);
  bridge::array normals = bridge::allocate(type, {codegen::shape::vector(layout.capacity)}, false,
                                           bridge::contents::zero);
  layout.buffer = normals.view.buffer;
  normals.view = layout;
  draw_normals(bridge::queue_of(*normals.context), wanted, layout);
  return normals;
}

std::size_t sampler::bytes_per_part(const problem& posed) {
  const std::size_t m = posed.batch->m;
  return (sum_count(m) + staged_count(sampling_launcher(queue_for(posed)), m)) *
         bytes_of(posed.batch->type);
}

sampler::sampler(const problem& posed, std::size_t sets, std::size_t budget,
                 std::span<const codegen::array_view> written)
    : posed_(posed),
      launch_(sampling_launcher(queue_for(posed))),
      span_(span_of(launch_, posed.method.draws.samples, sets,
                    least_steps_for(launch_, posed.batch->m),
                    budget / (sets * bytes_per_part(posed)))),
      parts_(divide_up(posed.method.draws.samples, span_)) {
  ready_normals(written);
}

void sampler::ready_normals(std::span<const codegen::array_view> written) {
  const posterior_batch& batch = *posed_.batch;
  const sampling& draws = posed_.method.draws;
  const std::optional<input>& supplied = posed_.method.normals;
  codegen::array_view normals = normals_layout(batch.type, draws.samples, batch.m);
  const std::size_t bytes = normals.capacity * bytes_of(batch.type);
  // A normal costs more to make than to use, so many sets share theirs through memory.
  const bool are_shared = batch.sets >= 4 && bytes <= largest_shared_normals;
  if (!supplied && !are_shared) {
    mode_ = mode_of(draws);
    source_ = borrowed_.emplace(uploaded_sobol_table(launch_, draws, batch.m)).get();
    key_ = key_of(draws);
    return;
  }
  if (supplied && supplied->is_stored_clear_of(written) &&
      can_be_sampled_from(supplied->stored->view)) {
    normals = supplied->stored->view;
  } else {
    normals.buffer = borrowed_.emplace(launch_.queue().borrow(bytes)).get();
    if (supplied) {
      bridge::array copy{normals, {}, &bridge::context_or_current(posed_.context), false};
      supplied->assign_to(copy);
    } else {
      draw_normals(launch_.queue(), draws, normals);
    }
  }
  mode_ = supplied_mode;
  source_ = normals.buffer;
  key_ = normals.strides[codegen::column];
}

void sampler::run(cl_mem moments, std::size_t sets, bool with_slopes, cl_mem sums,
                  moment_memory from) const {
  const estimator& method = posed_.method;
  const element_type type = posed_.batch->type;
  const std::size_t m = posed_.batch->m;
  const auto staged =
      launch_.queue().borrow(sets * parts_ * staged_count(launch_, m) * bytes_of(type));
  launch_({.name = "bayesopt/sample",
           .mode = mode_,
           .a = type,
           .definitions = philox_for,
           .includes = {"bayesopt/packets", "bayesopt/normals", "bayesopt/score",
                        "functions/cache_control"},
           .constants = {{{"M", m},
                          {"IN_REGISTERS", m <= most_points_in_registers},
                          {"RUN", steps_per_run(launch_, m)},
                          {"SMOOTHED", method.is_logarithm},
                          {"MOMENTS_FROM", static_cast<std::size_t>(from)}}}},
          sets * parts_, moments, source_, key_, method.draws.samples, span_, parts_,
          std::size_t{with_slopes}, bits_as(type, method.widths.clamp_width),
          bits_as(type, method.widths.maximum_width), staged.get(), sums);
}

}  // namespace viennacl::ext::bayesopt
