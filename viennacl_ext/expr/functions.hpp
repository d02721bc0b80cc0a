#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

#include "viennacl_ext/expr/operators.hpp"

/// The element_* functions.
namespace viennacl::ext {
namespace expr::functions {

/// The most that OpenCL allows all but a few functions, and the rounding of the host's result.
inline constexpr codegen::accuracy usual_accuracy{5.5};

template <class T>
host::wider<T> widened(T value) {
  return static_cast<host::wider<T>>(value);
}

/// Kinds of floating function.
namespace math {

constexpr codegen::element_function rounding(std::string_view name, std::string_view text) {
  return {name, type_rule::rounding, text, "$0", "$0"};
}

constexpr codegen::element_function magnitude(std::string_view name, std::string_view text) {
  return {name, type_rule::rounding, text, "convert_$T_sat(abs($0))", "$0"};
}

constexpr codegen::element_function costly(std::string_view name, std::string_view text,
                                           codegen::accuracy accuracy = usual_accuracy) {
  return {.name = name,
          .rule = type_rule::floating,
          .text = text,
          .costly = true,
          .accuracy = accuracy};
}

constexpr codegen::element_function rough(std::string_view name, std::string_view text) {
  return costly(name, text, {16.5});
}

/// For functions whose vector form cannot always be trusted. In PoCL 3.1, sin, cos and tan of a
/// small float go wrong beside a huge one, and pow goes wrong on double8.
constexpr codegen::element_function vectors_only_if(std::string_view condition,
                                                    codegen::element_function function) {
  function.lane_by_lane = true;
  function.vectors_if = condition;
  return function;
}

constexpr codegen::element_function periodic(std::string_view name, std::string_view text) {
  return vectors_only_if("all(fabs($0) < 100000)",
                         costly(name, text, {.ulps = usual_accuracy.ulps, .smooth_within = 0.1}));
}

/// OpenCL promises nothing for lgamma.
constexpr codegen::element_function cancelling(std::string_view name, std::string_view text) {
  return costly(name, text, {.ulps = 32, .least_magnitude = 1});
}

}  // namespace math

inline constexpr auto pow =
    define(math::vectors_only_if("$B == 32", math::rough("element_pow", "pow($0, $1)")),
           [](auto base, auto exponent) { return std::pow(widened(base), widened(exponent)); });
inline constexpr auto whole_power = define(
    {.name = "element_pow", .text = "power_$T($0, $1)", .costly = true, .check = "check_power"},
    [](auto base, auto exponent) {
      std::uint64_t power = 1, factor = wrapping(base);
      for (auto rest = wrapping(exponent); rest != 0; rest >>= 1, factor *= factor) {
        if (rest % 2 == 1) power *= factor;
      }
      return power;
    });
inline constexpr auto abs = define({.name = "element_abs",
                                    .text = "fabs($0)",
                                    .signed_text = "as_$T(abs($0))",
                                    .unsigned_text = "$0"},
                                   [](auto a) { return a <= 0 ? 0 - wrapping(a) : wrapping(a); });
inline constexpr auto isnan = define({"element_isnan", type_rule::predicate, "$0 != $0"},
                                     [](auto a) { return std::isnan(a); });
inline constexpr auto isfinite =
    define({"element_isfinite", type_rule::predicate, "isfinite($0)", "$0 == $0", "$0 == $0"},
           [](auto a) { return std::isfinite(a); });

}  // namespace expr::functions

// clang-format off
/// ViennaCL's functions of one floating operand, and then ours, each with its kind.
#define VIENNACL_EXT_FOR_EACH_STOCK_FUNCTION(APPLY)                               \
  APPLY(ceil, rounding) APPLY(floor, rounding) APPLY(fabs, magnitude)             \
  APPLY(acos, costly) APPLY(asin, costly) APPLY(atan, costly) APPLY(cosh, costly) \
  APPLY(exp, costly) APPLY(log, costly) APPLY(log10, costly) APPLY(sinh, costly)  \
  APPLY(sqrt, costly) APPLY(tanh, costly)                                         \
  APPLY(cos, periodic) APPLY(sin, periodic) APPLY(tan, periodic)
#define VIENNACL_EXT_FOR_EACH_ADDED_FUNCTION(APPLY)                               \
  APPLY(expm1, costly) APPLY(log1p, costly) APPLY(erf, rough) APPLY(erfc, rough)  \
  APPLY(lgamma, cancelling)
// clang-format on

#define VIENNACL_EXT_MATH_FUNCTION(NAME, KIND, OPERANDS)                             \
  namespace expr::functions {                                                        \
  inline constexpr auto NAME = define(math::KIND("element_" #NAME, #NAME "($0)"),    \
                                      [](auto x) { return std::NAME(widened(x)); }); \
  }                                                                                  \
  template <expr::OPERANDS Operand>                                                  \
  auto element_##NAME(Operand&& operand) {                                           \
    return expr::map<expr::functions::NAME>(std::forward<Operand>(operand));         \
  }
#define VIENNACL_EXT_STOCK_FUNCTION(NAME, KIND) VIENNACL_EXT_MATH_FUNCTION(NAME, KIND, own_operand)
#define VIENNACL_EXT_ADDED_FUNCTION(NAME, KIND) \
  VIENNACL_EXT_MATH_FUNCTION(NAME, KIND, array_operand)
VIENNACL_EXT_FOR_EACH_STOCK_FUNCTION(VIENNACL_EXT_STOCK_FUNCTION)
VIENNACL_EXT_FOR_EACH_ADDED_FUNCTION(VIENNACL_EXT_ADDED_FUNCTION)
#undef VIENNACL_EXT_ADDED_FUNCTION
#undef VIENNACL_EXT_STOCK_FUNCTION
#undef VIENNACL_EXT_MATH_FUNCTION

VIENNACL_EXT_UNARY(element_abs, abs)

/// Integers give a 64-bit integer, or an error at the next wait if the power is none.
template <class Base, class Exponent>
requires expr::own_pair<Base, Exponent>
auto element_pow(Base&& base, Exponent&& exponent) {
  constexpr codegen::element_type base_type = expr::node_of<Base>::type;
  if constexpr (is_floating(base_type) || is_floating(expr::node_of<Exponent>::type)) {
    return expr::map<expr::functions::pow>(std::forward<Base>(base),
                                           std::forward<Exponent>(exponent));
  } else {
    using T = codegen::host_type<sum_type(base_type, base_type)>;
    return expr::map<expr::functions::whole_power>(cast<T>(std::forward<Base>(base)),
                                                   cast<T>(std::forward<Exponent>(exponent)));
  }
}

template <expr::array_operand Operand>
auto element_isnan(Operand&& operand) {
  return expr::map<expr::functions::isnan>(std::forward<Operand>(operand));
}

template <expr::array_operand Operand>
auto element_isfinite(Operand&& operand) {
  return expr::map<expr::functions::isfinite>(std::forward<Operand>(operand));
}

namespace expr {

/// Integers are chosen by value whatever their sign, in a type that holds the choice.
template <bool Largest, class A, class B>
auto extreme_of(A&& a, B&& b) {
  constexpr element_type common = arithmetic_type(node_of<A>::type, node_of<B>::type);
  if constexpr (is_integer(common) && !is_signed_integer(common) &&
                (is_signed_integer(node_of<A>::type) || is_signed_integer(node_of<B>::type))) {
    using T = std::conditional_t<Largest, codegen::host_type<common>, std::int64_t>;
    const auto first = lazy(std::forward<A>(a));
    const auto second = lazy(std::forward<B>(b));
    return where((first < second) == Largest, cast<T>(second), cast<T>(first));
  } else if constexpr (Largest) {
    return map<functions::max>(std::forward<A>(a), std::forward<B>(b));
  } else {
    return map<functions::min>(std::forward<A>(a), std::forward<B>(b));
  }
}

}  // namespace expr

/// A NaN in either operand gives NaN.
template <expr::operand A, expr::operand B>
auto element_min(A&& a, B&& b) {
  return expr::extreme_of<false>(std::forward<A>(a), std::forward<B>(b));
}

template <expr::operand A, expr::operand B>
auto element_max(A&& a, B&& b) {
  return expr::extreme_of<true>(std::forward<A>(a), std::forward<B>(b));
}

/// `highest` wins if it is below `lowest`.
template <expr::operand Value, expr::operand Lowest, expr::operand Highest>
auto element_clamp(Value&& value, Lowest&& lowest, Highest&& highest) {
  return element_min(element_max(std::forward<Value>(value), std::forward<Lowest>(lowest)),
                     std::forward<Highest>(highest));
}

}  // namespace viennacl::ext
