#pragma once

#include <algorithm>
#include <utility>

#include "viennacl_ext/expr/elementwise.hpp"
#include "viennacl_ext/expr/operand.hpp"

/// Operators and functions that work entry by entry.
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
auto beside(Operand&& operand) {
  if constexpr (std::is_floating_point_v<std::remove_cvref_t<Operand>> && is_floating(ArrayType)) {
    return scalar_leaf<ArrayType>(static_cast<codegen::host_type<ArrayType>>(operand));
  } else {
    return lazy(std::forward<Operand>(operand));
  }
}

/// Applies a function to operands of one shape, among which may be scalars.
template <const codegen::element_function& Function, class... Operands>
auto map(Operands&&... operands) {
  constexpr element_type widest = std::max({array_type<Operands>()...});
  constexpr dimension_set all = (own_dimensions<Operands> | ...);
  static_assert(((own_dimensions<Operands> == all || own_dimensions<Operands> == 0) && ...),
                "viennacl_ext: an element-wise operation cannot mix a vector with a matrix.");
  return broadcast<Function>(Function.name, beside<widest>(std::forward<Operands>(operands))...);
}

namespace functions {

using codegen::element_function;
using codegen::type_rule;
using namespace codegen::functions;

inline constexpr element_function subtract{
    .name = "operator-", .text = "$0 - $1", .signed_text = "as_$T(as_$U($0) - as_$U($1))"};
inline constexpr element_function negate{
    .name = "operator-", .text = "-$0", .signed_text = "as_$T(-as_$U($0))"};
// Vector code evaluates both alternatives, so the divisor itself must be made safe.
inline constexpr element_function divide{.name = "element_div",
                                         .text = "$0 / $1",
                                         .signed_text =
                                             "$1 == 0 | $1 == -1 ? as_$T(as_$U($0) * as_$U($1)) : "
                                             "$0 / ($1 == 0 | $1 == -1 ? ($T)1 : $1)",
                                         .unsigned_text = "$1 == 0 ? $1 : $0 / max($1, ($T)1)"};
inline constexpr element_function abs{.name = "element_abs",
                                      .text = "fabs($0)",
                                      .signed_text = "as_$T(abs($0))",
                                      .unsigned_text = "$0"};

inline constexpr element_function equal{"operator==", type_rule::comparison, "$0 == $1"};
inline constexpr element_function less_equal{"operator<=", type_rule::comparison, "$0 <= $1"};
inline constexpr element_function greater{"operator>", type_rule::comparison, "$0 > $1"};
inline constexpr element_function greater_equal{"operator>=", type_rule::comparison, "$0 >= $1"};
inline constexpr element_function logical_or{
    .name = "operator||", .rule = type_rule::logical, .text = "$0 | $1", .word_text = "$0 | $1"};
inline constexpr element_function logical_not{
    .name = "operator!", .rule = type_rule::logical, .text = "!$0", .word_text = "~$0"};

/// A fragile function is costly, and its vector form cannot be trusted. In PoCL 3.1, sin, cos and
/// tan of a small float go wrong beside a huge one, and pow goes wrong on double8.
enum class math_kind { cheap, costly, fragile };

constexpr element_function math(std::string_view name, std::string_view text, math_kind kind) {
  return {.name = name,
          .rule = type_rule::floating,
          .text = text,
          .costly = kind != math_kind::cheap,
          .lane_by_lane = kind == math_kind::fragile};
}

inline constexpr element_function pow = math("element_pow", "pow($0, $1)", math_kind::fragile);

}  // namespace functions
}  // namespace expr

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

// clang-format off
VIENNACL_EXT_UNARY(operator-, negate)
VIENNACL_EXT_UNARY(operator!, logical_not)
VIENNACL_EXT_UNARY(element_abs, abs)
VIENNACL_EXT_BINARY(operator+, add)
VIENNACL_EXT_BINARY(operator-, subtract)
VIENNACL_EXT_BINARY(operator/, divide)
VIENNACL_EXT_BINARY(operator==, equal)
VIENNACL_EXT_BINARY(operator!=, not_equal)
VIENNACL_EXT_BINARY(operator<, less)
VIENNACL_EXT_BINARY(operator<=, less_equal)
VIENNACL_EXT_BINARY(operator>, greater)
VIENNACL_EXT_BINARY(operator>=, greater_equal)
VIENNACL_EXT_BINARY(operator&&, logical_and)
VIENNACL_EXT_BINARY(operator||, logical_or)
VIENNACL_EXT_BINARY(element_prod, multiply)
VIENNACL_EXT_BINARY(element_div, divide)
VIENNACL_EXT_BINARY(element_pow, pow)

/// ViennaCL's functions of one floating operand, each with its kind.
#define VIENNACL_EXT_FOR_EACH_MATH_FUNCTION(APPLY)                                \
  APPLY(ceil, cheap) APPLY(fabs, cheap) APPLY(floor, cheap)                       \
  APPLY(acos, costly) APPLY(asin, costly) APPLY(atan, costly) APPLY(cosh, costly) \
  APPLY(exp, costly) APPLY(log, costly) APPLY(log10, costly) APPLY(sinh, costly)  \
  APPLY(sqrt, costly) APPLY(tanh, costly)                                         \
  APPLY(cos, fragile) APPLY(sin, fragile) APPLY(tan, fragile)
// clang-format on

#define VIENNACL_EXT_MATH_FUNCTION(NAME, KIND)                                                    \
  namespace expr::functions {                                                                     \
  inline constexpr element_function NAME = math("element_" #NAME, #NAME "($0)", math_kind::KIND); \
  }                                                                                               \
  VIENNACL_EXT_UNARY(element_##NAME, NAME)
VIENNACL_EXT_FOR_EACH_MATH_FUNCTION(VIENNACL_EXT_MATH_FUNCTION)
#undef VIENNACL_EXT_MATH_FUNCTION
#undef VIENNACL_EXT_BINARY
#undef VIENNACL_EXT_UNARY

template <class A, class B>
requires expr::own_pair<A, B>
auto operator*(A&& a, B&& b) {
  static_assert(expr::node_of<A>::dimensions != codegen::matrix_dimensions ||
                    expr::own_dimensions<B> == codegen::scalar_dimensions,
                "viennacl_ext: a matrix times an array is ambiguous; write element_prod or prod.");
  return expr::map<expr::functions::multiply>(std::forward<A>(a), std::forward<B>(b));
}

/// Converts as C++ does, except that floating to integer saturates and turns NaN into 0.
template <class T, expr::operand Operand>
auto cast(Operand&& operand) {
  return expr::convert<codegen::element_type_of<T>()>(lazy(std::forward<Operand>(operand)));
}

/// A mask that selects where the operand, typically an array of bytes, is not zero.
template <expr::operand Operand>
auto as_mask(Operand&& operand) {
  return cast<bool>(std::forward<Operand>(operand));
}

/// `chosen` where the condition holds and `otherwise` elsewhere.
template <expr::operand Condition, expr::operand Chosen, expr::operand Otherwise>
auto where(Condition&& condition, Chosen&& chosen, Otherwise&& otherwise) {
  return expr::map<expr::functions::select>(as_mask(std::forward<Condition>(condition)),
                                            std::forward<Chosen>(chosen),
                                            std::forward<Otherwise>(otherwise));
}

}  // namespace viennacl::ext
