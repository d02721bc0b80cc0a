#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

#include "viennacl_ext/codegen/element_type.hpp"

namespace viennacl::ext::codegen {

/// How a function's operands are converted, and what type results.
enum class type_rule {
  arithmetic,  ///< C++'s usual arithmetic conversions
  product,     ///< as arithmetic, but a mask selects, and two masks give a mask
  integer,     ///< as arithmetic, but not for floating operands
  bitwise,     ///< as integer, but two masks give a mask
  floating,    ///< as arithmetic, but integers become double
  rounding,    ///< as floating, but for 64-bit integers, which a double cannot hold
  predicate,   ///< operands as for arithmetic; gives a mask
  comparison,  ///< operands are compared by value; gives a mask
  logical,     ///< operands and result are masks
  selection,   ///< a mask, then two alternatives
};

/// How far a device's floating result may lie from the exact one.
struct accuracy {
  double ulps = 0;  ///< 0 if it is rounded correctly
  /// The error is that of a result of at least this size, for functions that cancel near a root.
  double least_magnitude = 0;
  /// An operand that is uncertain by more than this says nothing about the result.
  double smooth_within = std::numeric_limits<double>::infinity();
};

/// A function of single entries. Its OpenCL C must suit scalars and vector types alike: $0 to $9
/// are the operands, $operands lists them all, $T is the result's type, $U the unsigned type of
/// that size and $B its bits.
struct element_function {
  std::string_view name;
  type_rule rule = type_rule::arithmetic;
  std::string_view text;
  std::string_view signed_text{};    ///< replaces `text` for signed integers
  std::string_view unsigned_text{};  ///< replaces `text` for unsigned integers
  std::string_view word_text{};      ///< the same logic on 32 packed mask bits at once
  std::string_view helper{};         ///< a file in kernels/functions that the text needs
  bool costly = false;               ///< worth a temporary rather than being recomputed
  bool lane_by_lane = false;         ///< not called on vector types,
  std::string_view vectors_if{};     ///< except on a CPU, for packets of which this holds
  std::string_view check{};          ///< a helper that records a fault if $0 and $1 call for one
  codegen::accuracy accuracy{};
  /// OpenCL C that goes before the kernel, for results $S$N of $W entries.
  std::span<const std::string_view> definitions{};
  bool records_faults = false;  ///< the text uses `fault`
};

/// An element function with its form on the host, which takes the converted operands.
template <class Host>
struct defined_function : element_function {
  Host host;
};

template <class Host>
constexpr defined_function<Host> define(const element_function& device, Host host) {
  return {device, host};
}

/// What the operands are converted to, apart from a selection's condition.
constexpr element_type operand_type(type_rule rule, std::span<const element_type> operands) {
  const element_type highest = *std::max_element(operands.begin(), operands.end());
  const element_type promoted = arithmetic_type(highest, highest);
  switch (rule) {
    case type_rule::product:
    case type_rule::bitwise: return highest == element_type::mask ? highest : promoted;
    case type_rule::rounding:
      return bits_of(highest) == 64 || is_floating(highest) ? highest : element_type::f64;
    case type_rule::floating: return is_floating(highest) ? highest : element_type::f64;
    case type_rule::logical: return element_type::mask;
    case type_rule::selection:
      return operands[1] == operands[2] ? operands[1] : arithmetic_type(operands[1], operands[2]);
    default: return promoted;
  }
}

constexpr element_type result_type(type_rule rule, std::span<const element_type> operands) {
  const bool tests = rule == type_rule::predicate || rule == type_rule::comparison;
  return tests ? element_type::mask : operand_type(rule, operands);
}

/// Signed overflow is undefined, in OpenCL C as in C++. So signed arithmetic goes through the
/// unsigned type, where it wraps.
template <class T>
constexpr auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::make_unsigned_t<T>>(value);
  } else {
    return value;
  }
}

/// The functions that the generator itself builds on.
namespace functions {

inline constexpr auto add =
    define({.name = "operator+", .text = "$0 + $1", .signed_text = "as_$T(as_$U($0) + as_$U($1))"},
           [](auto a, auto b) { return wrapping(a) + wrapping(b); });
inline constexpr auto multiply = define({.name = "element_prod",
                                         .rule = type_rule::product,
                                         .text = "$0 * $1",
                                         .signed_text = "as_$T(as_$U($0) * as_$U($1))"},
                                        [](auto a, auto b) { return wrapping(a) * wrapping(b); });
inline constexpr auto min = define({.name = "element_min", .text = "$0 < $1 | $0 != $0 ? $0 : $1"},
                                   [](auto a, auto b) { return a < b || std::isnan(a) ? a : b; });
inline constexpr auto max = define({.name = "element_max", .text = "$0 > $1 | $0 != $0 ? $0 : $1"},
                                   [](auto a, auto b) { return a > b || std::isnan(a) ? a : b; });
inline constexpr auto less =
    define({"operator<", type_rule::comparison, "$0 < $1"}, [](auto a, auto b) { return a < b; });
inline constexpr auto not_equal = define({"operator!=", type_rule::comparison, "$0 != $1"},
                                         [](auto a, auto b) { return a != b; });
inline constexpr auto logical_and = define(
    {.name = "operator&&", .rule = type_rule::logical, .text = "$0 & $1", .word_text = "$0 & $1"},
    [](bool a, bool b) { return a && b; });
inline constexpr element_function select{.name = "where",
                                         .rule = type_rule::selection,
                                         .text = "$0 ? $1 : $2",
                                         .word_text = "bitselect($2, $1, $0)"};

}  // namespace functions
}  // namespace viennacl::ext::codegen
