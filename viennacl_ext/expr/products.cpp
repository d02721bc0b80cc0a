#include "viennacl_ext/expr/products.hpp"

#include <limits>

#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {
namespace {

using codegen::reduction;
using runtime::concat;

constexpr reduction tiled(const codegen::element_function& accumulate) {
  return {"prod", "0", accumulate, codegen::functions::add, &codegen::product_skeleton, true};
}

constexpr reduction multiplied = tiled(folds::sum_of_products::device.accumulate);
// The mask, as 0 or 1, comes first.
constexpr reduction selected = tiled({.name = "prod", .text = "$1 != 0 ? $0 + $2 : $0"});
constexpr reduction coinciding_bits = tiled({.name = "prod", .text = "$0 + popcount($1 & $2)"});

}  // namespace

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

value_id lower_product(graph& values, value_id left, value_id right, codegen::axis_id inner) {
  const element_type type = sum_type(values[left].type, values[right].type);
  if (values[right].type == element_type::mask) std::swap(left, right);
  if (values[right].type == element_type::mask) {
    return values.convert(
        values.reduce_words(coinciding_bits, element_type::u32, inner, {left, right}), type);
  }
  const bool selects = values[left].type == element_type::mask && is_floating(type);
  return values.reduce(selects ? selected : multiplied, type, inner, {left, right});
}

}  // namespace viennacl::ext::expr
