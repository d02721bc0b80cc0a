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

value_id literal(graph& values, element_type type, std::string_view for_float,
                 std::string_view for_double) {
  return values.constant(type, type == element_type::f32 ? for_float : for_double);
}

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

/// A sum may overflow where the mean cannot, so the same pass adds the terms scaled down too. That
/// would lose the smallest ones, and serves only if it must.
value_id lower_mean(graph& values, value_id terms, value_id count, codegen::axis_set axes) {
  static constexpr codegen::element_function quotient{
      .name = "mean",
      .text = "isfinite($0) ? $0 / $2 : isfinite($1) ? clamp($1 / $2 * $3, -$4, $4) : $1"};

  const element_type type = values[terms].type;
  const value_id plain = values.reduce_over(codegen::reductions::sum, type, axes, {terms});
  const value_id scaled = values.reduce_over(codegen::reductions::sum_of_products, type, axes,
                                             {terms, literal(values, type, "0x1p-44f", "0x1p-60")});
  return values.apply(quotient, {plain, scaled, count, literal(values, type, "0x1p44f", "0x1p60"),
                                 literal(values, type, "FLT_MAX", "DBL_MAX")});
}

/// Squares overflow and underflow long before the norm does. So, after Blue (1978), one pass keeps
/// three sums, each scaled for entries of its own size.
value_id lower_norm_2(graph& values, value_id terms, codegen::axis_set axes) {
  using codegen::element_function;
  // Selecting before scaling keeps clear of subnormal numbers, which are slow.
  static constexpr element_function large{.name = "norm_2",
                                          .text = "(fabs($0) > $1 ? $0 : 0) * $2"};
  static constexpr element_function small{.name = "norm_2",
                                          .text = "(fabs($0) < $1 ? $0 : 0) * $2"};
  static constexpr element_function medium{.name = "norm_2",
                                           .text = "fabs($0) < $1 | fabs($0) > $2 ? 0 : $0"};
  // A NaN lands in the medium sum, and hypot would drop it beside an infinity.
  static constexpr element_function root{
      .name = "norm_2",
      .text = "$1 != $1 ? $1 : hypot(hypot(sqrt($0) * $3, sqrt($1)), sqrt($2) * $4)",
      .costly = true};

  const element_type type = values[terms].type;
  const value_id low = literal(values, type, "0x1p-40f", "0x1p-400");
  const value_id high = literal(values, type, "0x1p40f", "0x1p400");
  const value_id down = literal(values, type, "0x1p-88f", "0x1p-600");
  const value_id up = literal(values, type, "0x1p88f", "0x1p600");
  const auto squares = [&](const element_function& part, value_id first, value_id second) {
    const value_id scaled = values.apply(part, {terms, first, second});
    return values.reduce_over(codegen::reductions::sum_of_products, type, axes, {scaled, scaled});
  };
  return values.apply(root, {squares(large, high, down), squares(medium, low, high),
                             squares(small, low, up), up, down});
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
