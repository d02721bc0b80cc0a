#pragma once

#include <algorithm>
#include <utility>

#include "viennacl_ext/expr/dual.hpp"
#include "viennacl_ext/expr/elementwise.hpp"
#include "viennacl_ext/expr/operand.hpp"

/// From any operands to an element-wise node.
namespace viennacl::ext {
namespace expr {

template <class Operand>
constexpr element_type array_type() {
  if constexpr (host_number<Operand>) {
    return element_type::mask;
  } else {
    return node_of<Operand>::type;
  }
}

/// A floating host number takes the type of a floating array, so that 0.5 keeps float work float.
template <element_type ArrayType, class Operand>
decltype(auto) beside(Operand&& operand) {
  if constexpr (std::is_floating_point_v<std::remove_cvref_t<Operand>> && is_floating(ArrayType)) {
    return scalar_leaf<ArrayType>(static_cast<codegen::host_type<ArrayType>>(operand));
  } else if constexpr (has_two_forms<Operand>) {
    return operand.template form_for<ArrayType>();
  } else if constexpr (std::is_same_v<node_of<Operand>, std::remove_cvref_t<Operand>>) {
    return std::forward<Operand>(operand);
  } else {
    return lazy(std::forward<Operand>(operand));
  }
}

template <class Operand>
inline constexpr bool fits_any_shape = own_dimensions<Operand> == 0 || node_of<Operand>::repeats;

/// Whether an operand brings double precision that beside() would round away.
template <element_type ArrayType, class Operand>
constexpr bool loses_double() {
  using plain = std::remove_cvref_t<Operand>;
  if constexpr (has_two_forms<plain>) {
    return plain::kind == precise_as::doubles && ArrayType != element_type::f64;
  } else {
    return std::is_floating_point_v<plain> && !std::is_same_v<plain, float> &&
           ArrayType == element_type::f32;
  }
}

/// Applies a function to operands of one shape, among which may be scalars, rows and columns.
template <const auto& Function, class... Operands>
auto map(Operands&&... operands) {
  constexpr element_type widest = std::max({array_type<Operands>()...});
  constexpr dimension_set all = (own_dimensions<Operands> | ...);
  static_assert(((own_dimensions<Operands> == all || fits_any_shape<Operands>)&&...),
                "viennacl_ext: an element-wise operation cannot mix a vector with a matrix; "
                "say which is meant with as_row or as_column.");
  static_assert((Function.rule != codegen::type_rule::integer &&
                 Function.rule != codegen::type_rule::bitwise) ||
                    !(is_floating(node_of<Operands>::type) || ...),
                "viennacl_ext: bit operations and % take integers and masks.");
  if constexpr ((node_of<Operands>::dimensions | ...) == codegen::scalar_dimensions &&
                (loses_double<widest, Operands>() || ...)) {
    return in_two_forms<precise_as::doubles>(
        combine<Function>(Function.name, beside<widest>(operands)...),
        combine<Function>(Function.name, beside<element_type::f64>(operands)...));
  } else {
    return combine<Function>(Function.name, beside<widest>(std::forward<Operands>(operands))...);
  }
}

}  // namespace expr

/// Converts as C++ does, except that floating to integer saturates and turns NaN into 0.
template <class T, expr::operand Operand>
auto cast(Operand&& operand) {
  constexpr codegen::element_type type = codegen::element_type_of<T>();
  return expr::convert<type>(expr::beside<type>(std::forward<Operand>(operand)));
}

/// A mask that selects where the operand, typically an array of bytes, is not zero.
template <expr::operand Operand>
auto as_mask(Operand&& operand) {
  return cast<bool>(std::forward<Operand>(operand));
}

/// `chosen` where the condition holds and `otherwise` elsewhere.
template <expr::operand Condition, expr::operand Chosen, expr::operand Otherwise>
auto where(Condition&& condition, Chosen&& chosen, Otherwise&& otherwise) {
  return expr::map<codegen::functions::select>(as_mask(std::forward<Condition>(condition)),
                                               std::forward<Chosen>(chosen),
                                               std::forward<Otherwise>(otherwise));
}

}  // namespace viennacl::ext

// A function that is ours only for operands that ViennaCL cannot handle.
#define VIENNACL_EXT_UNARY(NAME, FUNCTION)                                       \
  template <expr::own_operand Operand>                                           \
  auto NAME(Operand&& operand) {                                                 \
    return expr::map<expr::functions::FUNCTION>(std::forward<Operand>(operand)); \
  }

#define VIENNACL_EXT_BINARY(NAME, FUNCTION)                                              \
  template <class A, class B>                                                            \
  requires expr::own_pair<A, B>                                                          \
  auto NAME(A&& a, B&& b) {                                                              \
    return expr::map<expr::functions::FUNCTION>(std::forward<A>(a), std::forward<B>(b)); \
  }
