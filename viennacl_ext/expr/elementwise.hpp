#pragma once

#include <array>
#include <utility>

#include "viennacl_ext/expr/node.hpp"
#include "viennacl_ext/host/elementwise.hpp"

namespace viennacl::ext::expr {

/// A function of corresponding entries. An operand is repeated along the dimensions that it lacks.
template <const auto& Function, class... Operands>
class elementwise final : public node<elementwise<Function, Operands...>,
                                      result_type(Function.rule, std::array{Operands::type...}),
                                      (Operands::dimensions | ...)> {
 public:
  static constexpr bool repeats =
      (Operands::repeats || ...) && ((Operands::repeats || Operands::dimensions == 0) && ...);

  using elementwise::node::node;
  template <class... Given>
  explicit elementwise(std::string_view operation, Given&&... operands)
      : elementwise::node(joint_domain(operation, {&operands.domain()...})),
        operands_{{std::forward<Given>(operands)}...} {}

  void bind(operand_list& operands) const { operands_.bind(operands); }
  static value_id lower(graph& values, axis_map along) {
    return values.apply(Function, {Operands::lower(values, along)...});
  }
  auto on_host() const {
    return operands_.on_host([this](auto... each) {
      return host::applied<Function>(this->shape(), std::move(each)...);
    });
  }
  /// The host finishes a scalar that needs double if the device has none.
  typename elementwise::value_type number() const {
    if constexpr (((Operands::type == element_type::f64) || ...)) {
      if (!has_fp64(this->domain())) {
        return operands_.on_numbers([](auto... each) {
          return host::applied<Function>({}, host::constant(each)...).entries.coeff(0);
        });
      }
    }
    return elementwise::node::number();
  }

 private:
  operand_pack<Operands...> operands_;
};

/// Applies a function to nodes of any dimensions.
template <const auto& Function, class... Operands>
auto combine(std::string_view operation, Operands&&... operands) {
  return elementwise<Function, std::remove_cvref_t<Operands>...>(
      operation, std::forward<Operands>(operands)...);
}

template <element_type Type, class Operand>
class conversion final : public node<conversion<Type, Operand>, Type, Operand::dimensions> {
 public:
  static constexpr bool repeats = Operand::repeats;

  using conversion::node::node;
  explicit conversion(Operand operand)
      : conversion::node(operand.domain()), operand_(std::move(operand)) {}

  void bind(operand_list& operands) const { operand_.bind(operands); }
  static value_id lower(graph& values, axis_map along) {
    return values.convert(Operand::lower(values, along), Type);
  }
  auto on_host() const { return host::converted<codegen::host_type<Type>>(operand_.on_host()); }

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

/// Integers and masks become double.
template <class Operand>
auto floating(Operand operand) {
  constexpr element_type type = is_floating(Operand::type) ? Operand::type : element_type::f64;
  return convert<type>(std::move(operand));
}

}  // namespace viennacl::ext::expr
