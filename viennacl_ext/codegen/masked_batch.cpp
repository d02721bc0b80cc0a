#include "viennacl_ext/codegen/masked_batch.hpp"

#include <algorithm>
#include <bit>

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/kernel_layout.hpp"
#include "viennacl_ext/codegen/mask_stage.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::codegen {
namespace {

using runtime::concat;

/// That a work-item may add one after the other, and still be as accurate as other sums.
constexpr std::size_t most_terms = 1024;

struct masked_product {
  value_id mask;
  std::array<value_id, 2> factors;  ///< by the axis, x or y, that each varies along
  std::optional<tile_axis> bare;    ///< the factor that the mask does not cover
};

/// A sum of `mask ? a * b : 0`, or of `(mask ? a : 0) * b`, with the factors in any order.
std::optional<masked_product> terms_of(const graph& values, const value& sum) {
  const std::vector<value_id>& inputs = sum.inputs;
  if (sum.reduction == &reductions::sum_of_selected_products) {
    return masked_product{inputs[0], {inputs[1], inputs[2]}, std::nullopt};
  }
  if (sum.reduction != &reductions::sum_of_products) return std::nullopt;
  for (const std::size_t side : {0U, 1U}) {
    if (!values.is_masked(inputs[side])) continue;
    const std::vector<value_id>& selection = values[inputs[side]].inputs;
    return masked_product{selection[0], {selection[1], inputs[1 - side]}, y_axis};
  }
  return std::nullopt;
}

std::optional<masked_product> as_masked_batch(const graph& values, const kernel_spec& spec) {
  const value& sum = values[spec.reductions.front()];
  if (spec.reductions.size() != 1 || !spec.has(y_axis) || sum.type != element_type::f32) {
    return std::nullopt;
  }
  std::optional<masked_product> terms = terms_of(values, sum);
  if (!terms) return std::nullopt;
  auto& [mask, factors, bare] = *terms;
  const auto lies_along = [&](value_id factor, tile_axis kept) {
    return values[factor].axes == (only(spec.axes[kept]) | only(spec.axes[z_axis]));
  };
  if (lies_along(factors[x_axis], y_axis)) {
    std::swap(factors[x_axis], factors[y_axis]);
    if (bare) bare = x_axis;
  }
  std::vector<value_id> staged_in_factors;
  add_staged_masks(values, factors, spec.axes[spec.lanes], staged_in_factors);
  const bool fits = lies_along(factors[x_axis], x_axis) && lies_along(factors[y_axis], y_axis) &&
                    values[mask].kind == value_kind::bernoulli &&
                    values[mask].axes == axes_in(spec.axes) &&
                    values.contiguous_axis(mask) == spec.axes[spec.lanes] &&
                    staged_in_factors.empty() && bare != spec.lanes;
  return fits ? terms : std::nullopt;
}

std::size_t tiles_of(const tiling& form, const tile_extents& extents) {
  return divide_up(extents[x_axis], form.tile(x_axis)) *
         divide_up(extents[y_axis], form.tile(y_axis));
}

/// The kernels' texts rely on these, except for the work-items along z where the bits run along x.
tiling batch_tiling(tile_axis bits, const tile_extents& extents, const device& target) {
  tiling form{.stages_factors = true};
  auto& [x, y, z] = form.axes;
  if (bits == z_axis) {
    x = {.unroll = 2, .items = 8};
    y = {.unroll = 4, .items = 4};
    z = {.width = 8, .items = 4, .steps = 4};
    return form;
  }
  x = {.width = 8, .items = 16};
  y.unroll = 4;
  const std::size_t wanted_items = 448 * target.compute_units;
  const std::size_t for_each_x =
      std::max(divide_up(wanted_items, tiles_of(form, extents) * x.items),
               divide_up(extents[z_axis], most_terms));
  z = {.items = std::clamp<std::size_t>(std::bit_ceil(for_each_x), 2, 16), .steps = 8};
  form.result_width = 4;
  return form;
}

}  // namespace

std::optional<tiling> masked_batch_tiling(const graph& values, const kernel_spec& spec,
                                          const tile_extents& extents, const device& target) {
  if (target.kind == device_kind::cpu || !as_masked_batch(values, spec)) return std::nullopt;
  const tiling form = batch_tiling(spec.lanes, extents, target);
  constexpr std::size_t most_totals_and_panels_bytes = 20 << 10;
  const bool suits = 2 * tiles_of(form, extents) >= target.compute_units &&
                     extents[y_axis] >= form.tile(y_axis) && 2 * extents[z_axis] >= form.run() &&
                     extents[z_axis] <= most_terms * form[z_axis].items &&
                     form.group_size() <= runtime::largest_group(target) &&
                     most_totals_and_panels_bytes + staged_mask_bytes(values, spec, form) <=
                         workspace_budget(target);
  return suits ? std::optional(form) : std::nullopt;
}

std::string write_masked_batch(const graph& values, const kernel_spec& spec, const tiling& form) {
  const auto [mask, factors, bare] = as_masked_batch(values, spec).value();
  const bool along_z = spec.lanes == z_axis;
  kernel_source source(values, spec, form);
  body_writer x(source, phase::terms, spec.lanes, along_z ? 4 : form[x_axis].width);
  body_writer y(source, phase::terms, spec.lanes, along_z ? 4 : 1);
  const std::string x_factor = x.packet(factors[x_axis], {});
  const std::string y_factor = y.packet(factors[y_axis], {});
  body_writer results(source, phase::results, x_axis, form.result_width);
  results.store_results({point{}});

  const mask_stage stage(values, spec, form, mask);
  const std::string bits = kernel_source::stage_name(mask, phase::terms);
  const std::string totals = kernel_source::totals_name(spec.reductions.front());
  const auto file = [](std::string_view part) {
    return embedded_kernel(concat("skeletons/masked_batch", part, ".cl"));
  };
  const std::string kernel = fill_in(
      file(along_z ? "_along_z" : "_along_x"),
      {{"parameters", source.parameters()},
       {"beginning",
        fill_in(file("_beginning"), {{"prologue", source.prologue()},
                                     {"totals", totals},
                                     {"stage_result_masks", source.stage_masks(phase::results)}})},
       {"mask", bits},
       {"stage_mask", stage.fill(bits, source)},
       {"compute_x", x.text()},
       {"x_factor", x_factor},
       {"compute_y", y.text()},
       {"y_factor", y_factor},
       {"ending", fill_in(file("_ending"), {{"totals", totals},
                                            {"N", width_suffix(form.result_width)},
                                            {"results", results.text()}})}});
  return source.program(fill_in(file(""), {{"mask_pitch", concat(stage.pitch())},
                                           {"bare", bare ? axis_name(*bare) + "_factor" : "0.f"},
                                           {"kernel", kernel}}));
}

}  // namespace viennacl::ext::codegen
