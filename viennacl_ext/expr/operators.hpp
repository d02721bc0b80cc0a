#pragma once

#include <cstdint>
#include <utility>

#include "viennacl_ext/expr/map.hpp"

/// Arithmetic, comparisons, logic and bit operations, entry by entry.
namespace viennacl::ext {
namespace expr::functions {

using codegen::define;
using codegen::type_rule;
using codegen::wrapping;
using namespace codegen::functions;

inline constexpr auto subtract =
    define({.name = "operator-", .text = "$0 - $1", .signed_text = "as_$T(as_$U($0) - as_$U($1))"},
           [](auto a, auto b) { return wrapping(a) - wrapping(b); });
inline constexpr auto negate =
    define({.name = "operator-", .text = "-$0", .signed_text = "as_$T(-as_$U($0))"},
           [](auto a) { return -wrapping(a); });

/// Dividing by 0 or by -1 can trap, and gives the product instead.
template <class T>
constexpr bool is_unsafe_divisor(T value) {
  return std::is_integral_v<T> &&
         (value == 0 || (std::is_signed_v<T> && value == static_cast<T>(-1)));
}

// Vector code evaluates both alternatives, so the divisor itself must be made safe.
inline constexpr auto divide =
    define({.name = "element_div",
            .text = "$0 / $1",
            .signed_text = "$1 == 0 | $1 == -1 ? as_$T(as_$U($0) * as_$U($1)) : "
                           "$0 / ($1 == 0 | $1 == -1 ? ($T)1 : $1)",
            .unsigned_text = "$1 == 0 ? $1 : $0 / max($1, ($T)1)",
            .accuracy = {3}},
           [](auto a, auto b) {
             return is_unsafe_divisor(b) ? wrapping(a) * wrapping(b) : wrapping(a / b);
           });
inline constexpr auto remainder =
    define({.name = "operator%",
            .rule = type_rule::integer,
            .text = "$0 % max($1, ($T)1)",
            .signed_text = "$0 % ($1 == 0 | $1 == -1 ? ($T)1 : $1)"},
           [](auto a, auto b) { return is_unsafe_divisor(b) ? 0 : a % b; });

inline constexpr auto equal = define({"operator==", type_rule::comparison, "$0 == $1"},
                                     [](auto a, auto b) { return a == b; });
inline constexpr auto less_equal = define({"operator<=", type_rule::comparison, "$0 <= $1"},
                                          [](auto a, auto b) { return a <= b; });
inline constexpr auto greater =
    define({"operator>", type_rule::comparison, "$0 > $1"}, [](auto a, auto b) { return a > b; });
inline constexpr auto greater_equal = define({"operator>=", type_rule::comparison, "$0 >= $1"},
                                             [](auto a, auto b) { return a >= b; });
inline constexpr auto logical_or = define(
    {.name = "operator||", .rule = type_rule::logical, .text = "$0 | $1", .word_text = "$0 | $1"},
    [](bool a, bool b) { return a || b; });
inline constexpr auto logical_not =
    define({.name = "operator!", .rule = type_rule::logical, .text = "!$0", .word_text = "~$0"},
           [](bool a) { return !a; });

constexpr codegen::element_function bitwise(std::string_view name, std::string_view text) {
  return {.name = name, .rule = type_rule::bitwise, .text = text, .word_text = text};
}

inline constexpr auto bit_and =
    define(bitwise("operator&", "$0 & $1"), [](auto a, auto b) { return a & b; });
inline constexpr auto bit_or =
    define(bitwise("operator|", "$0 | $1"), [](auto a, auto b) { return a | b; });
inline constexpr auto bit_xor =
    define(bitwise("operator^", "$0 ^ $1"), [](auto a, auto b) { return a ^ b; });
inline constexpr auto bit_not =
    define({"operator~", type_rule::integer, "~$0"}, [](auto a) { return ~a; });

// OpenCL takes a count modulo the width. Here, as in arithmetic, a large one shifts all bits out.
inline constexpr auto shift_left = define(
    {"operator<<", type_rule::integer,
     "as_$U($1) < ($U)$B ? as_$T(as_$U($0) << as_$U($1)) : ($T)0"},
    [](auto a, auto count) { return wrapping(count) < 8 * sizeof a ? wrapping(a) << count : 0; });
inline constexpr auto shift_right =
    define({.name = "operator>>",
            .rule = type_rule::integer,
            .text = "$1 < ($T)$B ? $0 >> $1 : ($T)0",
            .signed_text = "$0 >> as_$T(min(as_$U($1), ($U)($B - 1)))"},
           [](auto a, auto count) {
             return wrapping(count) < 8 * sizeof a ? a >> count : a >> (8 * sizeof a - 1) >> 1;
           });

}  // namespace expr::functions

// clang-format off
VIENNACL_EXT_UNARY(operator-, negate)
VIENNACL_EXT_UNARY(operator!, logical_not)
VIENNACL_EXT_BINARY(operator+, add)
VIENNACL_EXT_BINARY(operator-, subtract)
VIENNACL_EXT_BINARY(operator/, divide)
VIENNACL_EXT_BINARY(operator%, remainder)
VIENNACL_EXT_BINARY(operator==, equal)
VIENNACL_EXT_BINARY(operator!=, not_equal)
VIENNACL_EXT_BINARY(operator<, less)
VIENNACL_EXT_BINARY(operator<=, less_equal)
VIENNACL_EXT_BINARY(operator>, greater)
VIENNACL_EXT_BINARY(operator>=, greater_equal)
VIENNACL_EXT_BINARY(operator&&, logical_and)
VIENNACL_EXT_BINARY(operator||, logical_or)
VIENNACL_EXT_BINARY(operator&, bit_and)
VIENNACL_EXT_BINARY(operator|, bit_or)
VIENNACL_EXT_BINARY(operator^, bit_xor)
VIENNACL_EXT_BINARY(element_prod, multiply)
VIENNACL_EXT_BINARY(element_div, divide)
// clang-format on

template <class A, class B>
requires expr::own_pair<A, B>
auto operator*(A&& a, B&& b) {
  static_assert(
      expr::node_of<A>::dimensions != codegen::matrix_dimensions || expr::fits_any_shape<B>,
      "viennacl_ext: a matrix times an array is ambiguous; write element_prod or prod.");
  return expr::map<expr::functions::multiply>(std::forward<A>(a), std::forward<B>(b));
}

template <expr::own_operand Operand>
auto operator~(Operand&& operand) {
  if constexpr (expr::node_of<Operand>::type == codegen::element_type::mask) {
    return !std::forward<Operand>(operand);
  } else {
    return expr::map<expr::functions::bit_not>(std::forward<Operand>(operand));
  }
}

namespace expr {

/// As in C++, the count's type does not affect the result's.
template <const auto& Shift, class Value, class Count>
auto shifted(Value&& value, Count&& count) {
  constexpr element_type type = arithmetic_type(node_of<Value>::type, node_of<Value>::type);
  using T = codegen::host_type<type>;
  if constexpr (is_floating(node_of<Count>::type) || node_of<Count>::type <= type) {
    return map<Shift>(std::forward<Value>(value), std::forward<Count>(count));
  } else {
    return map<Shift>(std::forward<Value>(value),
                      cast<T>(map<functions::min>(cast<std::uint64_t>(std::forward<Count>(count)),
                                                  std::uint64_t{64})));
  }
}

}  // namespace expr

template <class Value, class Count>
requires expr::own_pair<Value, Count>
auto operator<<(Value&& value, Count&& count) {
  return expr::shifted<expr::functions::shift_left>(std::forward<Value>(value),
                                                    std::forward<Count>(count));
}

template <class Value, class Count>
requires expr::own_pair<Value, Count>
auto operator>>(Value&& value, Count&& count) {
  return expr::shifted<expr::functions::shift_right>(std::forward<Value>(value),
                                                     std::forward<Count>(count));
}

}  // namespace viennacl::ext
