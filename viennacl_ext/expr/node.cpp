#include "viennacl_ext/expr/node.hpp"

#include "viennacl_ext/expr/leaves.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {

bridge::domain joint_domain(std::string_view operation,
                            std::initializer_list<const bridge::domain*> operands) {
  bridge::domain joint;
  for (const bridge::domain* operand : operands) {
    const auto& [shape, context] = *operand;
    codegen::shape widened = joint.shape;
    widened.dimensions |= shape.dimensions;
    for (const dimension along : codegen::all_dimensions) {
      if (!shape.has(along)) continue;
      if (joint.shape.has(along) && joint.shape[along] != shape[along]) {
        throw shape_error(runtime::concat(operation, ": the shapes differ: ", describe(joint.shape),
                                          " and ", describe(shape)));
      }
      widened.extents[along] = shape[along];
    }
    joint = {widened, bridge::common_context(operation, joint.context, context)};
  }
  return joint;
}

bridge::domain in_context_of(std::string_view operation, const bridge::domain& other,
                             bridge::domain where) {
  where.context = bridge::common_context(operation, where.context, other.context);
  return where;
}

void add_inner_extents(operand_list& operands, const codegen::shape& shape, dimension_set inner) {
  for (const dimension along : codegen::all_dimensions) {
    if (contains(inner, along)) operands.inner_extents.push_back(shape[along]);
  }
}

codegen::axis_set add_inner_axes(graph& values, axis_map& along, dimension_set inner) {
  for (const dimension member : codegen::all_dimensions) {
    if (contains(inner, member)) along[member] = values.next_inner_axis(codegen::axes_in(along));
  }
  return codegen::axes_in(codegen::restricted(along, inner));
}

void throw_unset_scalar() {
  throw argument_error("an operand is a viennacl::scalar that was never given a value");
}

}  // namespace viennacl::ext::expr
