#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "viennacl_ext/codegen/element_type.hpp"

namespace viennacl::ext::codegen {

/// How a function's operands are converted, and what type results.
enum class type_rule {
  arithmetic,  ///< C++'s usual arithmetic conversions
  product,     ///< as arithmetic, but a mask selects, and two masks give a mask
  floating,    ///< as arithmetic, but integers become double
  comparison,  ///< operands are compared by value; gives a mask
  logical,     ///< operands and result are masks
  selection,   ///< a mask, then two alternatives
};

/// A function of single entries. Its OpenCL C must suit scalars and vector types alike: $0, $1 and
/// $2 are the operands, $T is the result's type and $U the unsigned integer type of that size.
struct element_function {
  std::string_view name;
  type_rule rule = type_rule::arithmetic;
  std::string_view text;
  std::string_view signed_text{};    ///< replaces `text` for signed integers
  std::string_view unsigned_text{};  ///< replaces `text` for unsigned integers
  std::string_view word_text{};      ///< the same logic on 32 packed mask bits at once
  bool costly = false;               ///< worth a temporary rather than being recomputed
  bool lane_by_lane = false;         ///< never called on vector types
};

constexpr element_type result_type(type_rule rule, std::span<const element_type> operands) {
  const element_type highest = *std::max_element(operands.begin(), operands.end());
  const element_type promoted = arithmetic_type(highest, highest);
  switch (rule) {
    case type_rule::arithmetic: return promoted;
    case type_rule::product: return highest == element_type::mask ? highest : promoted;
    case type_rule::floating: return is_floating(highest) ? highest : element_type::f64;
    case type_rule::selection:
      return operands[1] == operands[2] ? operands[1] : arithmetic_type(operands[1], operands[2]);
    default: return element_type::mask;
  }
}

/// The functions that the generator itself builds on. Signed overflow is undefined in OpenCL C,
/// so signed arithmetic goes through the unsigned type, where it wraps.
namespace functions {

inline constexpr element_function add{
    .name = "operator+", .text = "$0 + $1", .signed_text = "as_$T(as_$U($0) + as_$U($1))"};
inline constexpr element_function multiply{.name = "element_prod",
                                           .rule = type_rule::product,
                                           .text = "$0 * $1",
                                           .signed_text = "as_$T(as_$U($0) * as_$U($1))"};
inline constexpr element_function less{"operator<", type_rule::comparison, "$0 < $1"};
inline constexpr element_function not_equal{"operator!=", type_rule::comparison, "$0 != $1"};
inline constexpr element_function logical_and{
    .name = "operator&&", .rule = type_rule::logical, .text = "$0 & $1", .word_text = "$0 & $1"};
inline constexpr element_function select{.name = "where",
                                         .rule = type_rule::selection,
                                         .text = "$0 ? $1 : $2",
                                         .word_text = "bitselect($2, $1, $0)"};

}  // namespace functions
}  // namespace viennacl::ext::codegen
