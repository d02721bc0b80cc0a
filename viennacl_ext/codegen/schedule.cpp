#include "viennacl_ext/codegen/schedule.hpp"

#include <algorithm>

#include "viennacl_ext/codegen/view_geometry.hpp"

namespace viennacl::ext::codegen {

schedule::schedule(const plan& planned, const operand_list& operands, const device& target)
    : plan_(planned),
      operands_(operands),
      device_(target),
      target_shape_(operands.arrays[planned.graph.statement().first_target()].shape) {}

std::size_t schedule::extent(axis_id axis) const {
  if (axis == no_axis) return 1;
  if (axis < first_inner_axis) return target_shape_[axis == target_axes[row] ? row : column];
  const inner_axis& inner = plan_.graph.inner(axis);
  return divide_up(operands_.inner_extents[inner.extent],
                   inner.words_of == no_axis ? 1 : word_bits);
}

array_view schedule::temporary(value_id load) const {
  const value& array = plan_.graph[load];
  const array_traits& traits = plan_.graph.array(array.slot);
  array_view view;
  view.type = array.type;
  view.shape = {traits.dimensions, {1, extent(array.along[row]), extent(array.along[column])}};
  const bool is_matrix = view.shape.has(column);
  const std::size_t unit = alignment_of(view.type);
  view.strides = {0, is_matrix ? round_up(view.shape[column], unit) : 1, 1};
  view.capacity = round_up(view.shape[row] * view.strides[row], unit);
  return view;
}

scheduled_kernel schedule::fit(const kernel_spec& spec) const {
  const tile_extents extents{extent(spec.axes[x_axis]), extent(spec.axes[y_axis]),
                             extent(spec.axes[z_axis])};
  if (extents[x_axis] == 0 || extents[y_axis] == 0) return {};
  tiling form = spec.skeleton->tile(plan_.graph, spec, extents, device_);
  form.blanks_padding = device_.checks_kernels();
  return {&spec, form, spec.skeleton->spread(form, extents, device_)};
}

void require_support(const plan& planned, const device& target) {
  const graph& values = planned.graph;
  const auto is_double = [&](value_id id) { return values[id].type == element_type::f64; };
  if (target.has_fp64 ||
      std::ranges::count(values.values(), element_type::f64, &value::type) == 0) {
    return;
  }

  std::string_view operation = "assignment";
  for (const value& user : values.values()) {
    if (std::ranges::none_of(user.inputs, is_double)) continue;
    operation = user.function ? user.function->name : user.reduction->name;
    break;
  }
  runtime::throw_missing_fp64(operation, target);
}

}  // namespace viennacl::ext::codegen
