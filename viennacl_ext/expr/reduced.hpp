#pragma once

#include <tuple>
#include <utility>

#include "viennacl_ext/expr/node.hpp"

namespace viennacl::ext::expr {

namespace reductions {

inline constexpr codegen::reduction sum{"sum", "0", codegen::functions::add,
                                        codegen::functions::add};

inline constexpr codegen::element_function multiply_add{
    .name = "prod",
    .text = "fma($1, $2, $0)",
    .signed_text = "as_$T(as_$U($0) + as_$U($1) * as_$U($2))",
    .unsigned_text = "$0 + $1 * $2"};
inline constexpr codegen::reduction sum_of_products{"prod", "0", multiply_add,
                                                    codegen::functions::add};

inline constexpr codegen::element_function larger_or_nan{.name = "max",
                                                         .text = "$0 > $1 | $0 != $0 ? $0 : $1"};
inline constexpr codegen::reduction max{"max", "$L", larger_or_nan, larger_or_nan};

}  // namespace reductions

/// Folds a dimension of its operands away, after converting them to `Type`.
template <const codegen::reduction& Reduction, dimension Along, element_type Type,
          class... Operands>
class reduced final : public node<reduced<Reduction, Along, Type, Operands...>, Type,
                                  codegen::without((Operands::dimensions | ...), Along)> {
 public:
  explicit reduced(Operands... operands)
      : reduced(joint_domain(Reduction.name, {operands.domain()...}), operands...) {}

  void bind(operand_list& operands) const {
    operands.reduced_extents.push_back(extent_);
    std::apply([&](const auto&... each) { (each.bind(operands), ...); }, operands_);
  }
  static value_id lower(graph& values, axis_map along) {
    along = codegen::restricted(along, reduced::dimensions);
    along[Along] = values.next_reduced_axis(codegen::axes_in(along));
    return values.reduce(Reduction, Type, along[Along], {Operands::lower(values, along)...});
  }

 private:
  reduced(const bridge::domain& terms, Operands&... operands)
      : reduced::node(folded(terms)),
        extent_(terms.shape[Along]),
        operands_(std::move(operands)...) {}

  static bridge::domain folded(bridge::domain terms) {
    terms.shape.dimensions = reduced::dimensions;
    terms.shape.extents[Along] = 1;
    return terms;
  }

  std::size_t extent_;
  std::tuple<Operands...> operands_;
};

template <dimension Along, class Operand>
auto sum_along(Operand operand) {
  return reduced<reductions::sum, Along, sum_type(Operand::type, Operand::type), Operand>(
      std::move(operand));
}

}  // namespace viennacl::ext::expr
