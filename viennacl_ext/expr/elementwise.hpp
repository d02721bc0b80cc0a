#pragma once

#include <array>
#include <tuple>
#include <utility>

#include "viennacl_ext/expr/node.hpp"

namespace viennacl::ext::expr {

/// A function of corresponding entries. An operand is repeated along the dimensions that it lacks.
template <const codegen::element_function& Function, class... Operands>
class elementwise final : public node<elementwise<Function, Operands...>,
                                      result_type(Function.rule, std::array{Operands::type...}),
                                      (Operands::dimensions | ...)> {
 public:
  explicit elementwise(std::string_view operation, Operands... operands)
      : elementwise::node(joint_domain(operation, {operands.domain()...})),
        operands_(std::move(operands)...) {}

  void bind(operand_list& operands) const {
    std::apply([&](const auto&... each) { (each.bind(operands), ...); }, operands_);
  }
  static value_id lower(graph& values, axis_map along) {
    return values.apply(Function, {Operands::lower(values, along)...});
  }

 private:
  std::tuple<Operands...> operands_;
};

template <const codegen::element_function& Function, class... Operands>
auto broadcast(std::string_view operation, Operands... operands) {
  return elementwise<Function, Operands...>(operation, std::move(operands)...);
}

template <element_type Type, class Operand>
class conversion final : public node<conversion<Type, Operand>, Type, Operand::dimensions> {
 public:
  explicit conversion(Operand operand)
      : conversion::node(operand.domain()), operand_(std::move(operand)) {}

  void bind(operand_list& operands) const { operand_.bind(operands); }
  static value_id lower(graph& values, axis_map along) {
    return values.convert(Operand::lower(values, along), Type);
  }

 private:
  Operand operand_;
};

template <element_type Type, class Operand>
auto convert(Operand operand) {
  if constexpr (Operand::type == Type) {
    return operand;
  } else {
    return conversion<Type, Operand>(std::move(operand));
  }
}

}  // namespace viennacl::ext::expr
