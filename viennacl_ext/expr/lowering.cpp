#include "viennacl_ext/expr/lowering.hpp"

#include "viennacl_ext/codegen/skeleton.hpp"

namespace viennacl::ext::expr {
namespace {

using codegen::reduction;

constexpr reduction tiled(const codegen::element_function& accumulate) {
  return {"prod", "0", accumulate, codegen::functions::add, &codegen::product_skeleton, true};
}

constexpr reduction multiplied = tiled(codegen::reductions::sum_of_products.accumulate);
// The mask, as 0 or 1, comes first.
constexpr reduction selected = tiled({.name = "prod", .text = "$1 != 0 ? $0 + $2 : $0"});
constexpr reduction coinciding_bits =
    tiled({.name = "prod", .text = "$0 + count_bits_$T($1 & $2)", .helper = "count_bits"});

}  // namespace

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
