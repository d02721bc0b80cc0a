#include <algorithm>
#include <bit>
#include <optional>

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/kernel_layout.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/product_panel.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/runtime/text.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

// Matrix products. Those that are too thin or too long for panels take the reduce skeleton.
namespace viennacl::ext::codegen {
namespace {

/// The GPU form adds a result's terms one after the other, which more would make inaccurate.
constexpr std::size_t longest_product = 65536;

void arrange_product(const graph& values, std::span<const value_id> terms, kernel_spec& spec) {
  if (!spec.has(y_axis)) return arrange_by_terms(values, terms, spec);
  for (const tile_axis kept : {y_axis, x_axis}) {
    const product_panel panel(values, spec, kept);
    const value_id factor = panel.factor();
    add_staged_masks(values, {&factor, 1}, spec.axes[panel.lanes()], spec.term_masks);
    spec.lanes = panel.lanes();
  }
}

std::size_t entry_bytes(const graph& values, const kernel_spec& spec) {
  return bits_of(values[spec.reductions.front()].type) / 8;
}

tiling cpu_tiling(const graph& values, const kernel_spec& spec, const device& target) {
  const std::size_t bytes = entry_bytes(values, spec);
  tiling form{.stages_factors = true};
  auto& [x, y, z] = form.axes;
  x.width = std::clamp<std::size_t>(std::bit_floor(target.vector_bytes) / bytes, 2, widest_packet);
  x.unroll = target.vector_bytes >= 64 ? 4 : 2;  // AVX-512 has twice the registers.
  x.steps = 1024 / bytes / x.stride();
  y = {.unroll = 4, .steps = 64};
  z.steps = 128;
  form.result_width = x.width;
  return form;
}

struct gpu_form {
  axis_tiling x, y;
  std::size_t run;
  std::size_t least_tiles_per_16_units;  ///< with fewer, a smaller form fills the device better
};

/// From the fastest to the smallest.
constexpr std::array gpu_forms{
    gpu_form{{.unroll = 4, .items = 8}, {.unroll = 8, .items = 16}, 8, 24},
    gpu_form{{.unroll = 2, .items = 8}, {.unroll = 4, .items = 16}, 8, 8},
    gpu_form{{.unroll = 1, .items = 8}, {.unroll = 4, .items = 8}, 16, 8}};

tiling gpu_tiling(const graph& values, const kernel_spec& spec, const gpu_form& chosen) {
  tiling form{.axes = {chosen.x, chosen.y, {.steps = chosen.run}}, .stages_factors = true};
  form.result_width = form[x_axis].width = 16 / entry_bytes(values, spec);
  form.runs = (spec.term_masks.empty() ? longest_product : block_bits) / chosen.run;
  return form;
}

std::optional<tiling> panel_tiling(const graph& values, const kernel_spec& spec,
                                   const tile_extents& extents, const device& target) {
  const auto [x_size, y_size, z_size] = extents;
  if (!spec.has(y_axis) || std::min(x_size, y_size) < 16 || z_size == 0 ||
      z_size > longest_product) {
    return std::nullopt;
  }
  if (target.kind == device_kind::cpu) return cpu_tiling(values, spec, target);

  for (const gpu_form& candidate : gpu_forms) {
    const tiling form = gpu_tiling(values, spec, candidate);
    const std::size_t tiles =
        divide_up(x_size, form.tile(x_axis)) * divide_up(y_size, form.tile(y_axis));
    const std::size_t panel_bytes = 2 * entry_bytes(values, spec) *
                                    (product_panel(values, spec, x_axis).entries(form) +
                                     product_panel(values, spec, y_axis).entries(form));
    if (16 * tiles >= candidate.least_tiles_per_16_units * target.compute_units &&
        form.group_size() <= runtime::largest_group(target) &&
        panel_bytes + staged_mask_bytes(values, spec, form) <= workspace_budget(target)) {
      return form;
    }
  }
  return std::nullopt;
}

tiling tile_product(const graph& values, const kernel_spec& spec, const tile_extents& extents,
                    const device& target) {
  const std::optional<tiling> form = panel_tiling(values, spec, extents, target);
  return form ? *form : choose_tiling(values, spec, extents, target);
}

std::string write_product(const graph& values, const kernel_spec& spec, const tiling& form) {
  if (!form.stages_factors) return reduce_skeleton.write(values, spec, form);
  kernel_source source(values, spec, form);
  const value_id id = spec.reductions.front();
  const value& product = values[id];
  const std::size_t width = form[x_axis].width;
  const product_panel x(values, spec, x_axis);
  const product_panel y(values, spec, y_axis);
  source.require(x.macros(form) + y.macros(form));

  std::vector<std::string> terms{"sums[j][i]", "x_factors[i]", "y_factor"};
  if (product.inputs[0] != x.factor()) std::swap(terms[1], terms[2]);
  const auto call = [&](const element_function& function, const std::vector<std::string>& inputs) {
    return source.call(function, product.type, product.type, width, inputs);
  };
  body_writer results(source, phase::results, x_axis, width);
  results.store_results({point{}});
  std::vector<std::pair<std::string_view, std::string>> slots{
      {"parameters", source.parameters()},
      {"prologue", source.prologue()},
      {"S", type_name(product.type)},
      {"N", width_suffix(width)},
      {"totals", kernel_source::totals_name(id)},
      {"stage_result_masks", source.stage_masks(phase::results)},
      {"stage_term_masks", source.stage_masks(phase::terms)},
      {"accumulate", call(product.reduction->accumulate, terms)},
      {"results", results.text()}};
  if (form.group_size() == 1) {
    slots.emplace_back("fill_panels", x.fill(source) + y.fill(source));
    slots.emplace_back("combine", call(product.reduction->combine, {"block[j][i]", "sums[j][i]"}));
    return source.program(fill_in(embedded_kernel("skeletons/product_cpu.cl"), slots));
  }
  slots.emplace_back("declare_fetched", x.declare_fetched(form) + y.declare_fetched(form));
  slots.emplace_back("fetch", x.fetch(source) + y.fetch(source));
  slots.emplace_back("put", x.put(form) + y.put(form));
  return source.program(fill_in(embedded_kernel("skeletons/product_gpu.cl"), slots));
}

}  // namespace

constinit const skeleton product_skeleton{"product",     tile_product,    spread_tiles,
                                          write_product, arrange_product, false};

}  // namespace viennacl::ext::codegen
