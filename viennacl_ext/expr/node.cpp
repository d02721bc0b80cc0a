#include "viennacl_ext/expr/node.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {

bridge::domain joint_domain(std::string_view operation,
                            std::initializer_list<bridge::domain> operands) {
  bridge::domain joint;
  for (const auto& [shape, context] : operands) {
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

}  // namespace viennacl::ext::expr
