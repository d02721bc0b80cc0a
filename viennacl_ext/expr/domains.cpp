#include "viennacl_ext/expr/domains.hpp"

#include <limits>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {

using runtime::concat;

bridge::domain joint_domain(std::string_view operation,
                            std::initializer_list<const bridge::domain*> operands) {
  bridge::domain joint;
  for (const bridge::domain* operand : operands) {
    const auto& [shape, context] = *operand;
    for (const dimension along : codegen::all_dimensions) {
      if (joint.shape.has(along) && shape.has(along) && joint.shape[along] != shape[along]) {
        throw shape_error(concat(operation, ": the shapes differ: ", describe(joint.shape), " and ",
                                 describe(shape)));
      }
    }
    for (const dimension along : codegen::all_dimensions) {
      if (shape.has(along)) joint.shape.extents[along] = shape[along];
    }
    joint.shape.dimensions |= shape.dimensions;
    if (context != joint.context) {
      joint.context = bridge::common_context(operation, joint.context, context);
    }
  }
  return joint;
}

bridge::domain in_context_of(std::string_view operation, const bridge::domain& other,
                             bridge::domain where) {
  where.context = bridge::common_context(operation, where.context, other.context);
  return where;
}

std::int64_t require_terms(std::string_view operation, const codegen::shape& terms,
                           dimension_set along) {
  const std::size_t count = terms.entries_along(along);
  if (count == 0 && !terms.without(along).empty()) {
    throw shape_error(concat(operation, ": there are no entries to take it from"));
  }
  return static_cast<std::int64_t>(count);
}

void require_conformable(const codegen::shape& left, const codegen::shape& right) {
  const bool both_batches = left.has(codegen::batch) && right.has(codegen::batch);
  if (left[codegen::column] != right[codegen::row] ||
      (both_batches && left[codegen::batch] != right[codegen::batch])) {
    throw shape_error(concat("prod: cannot multiply ", describe(left), " by ", describe(right)));
  }
}

bridge::domain product_domain(const bridge::domain& left, const bridge::domain& right,
                              bool of_masks) {
  require_conformable(left.shape, right.shape);
  if (of_masks && left.shape[codegen::column] > std::numeric_limits<std::uint32_t>::max()) {
    throw shape_error(concat("prod: two masks must share fewer than 2^32 columns and rows, not ",
                             left.shape[codegen::column]));
  }
  return {codegen::shape::matrix(left.shape[codegen::row], right.shape[codegen::column]),
          bridge::common_context("prod", left.context, right.context)};
}

bool has_fp64(const bridge::domain& where) {
  return bridge::queue_of(bridge::context_or_current(where.context)).device().has_fp64;
}

void throw_unset_scalar() {
  throw argument_error("an operand is a viennacl::scalar that was never given a value");
}

}  // namespace viennacl::ext::expr
