#pragma once

#include "viennacl_ext/expr/functions.hpp"
#include "viennacl_ext/expr/products.hpp"

/// Takes over ViennaCL's own nodes, such as the `outer_prod(d, x)` in `element_prod(R, ...)`.
/// They keep ViennaCL's meaning: the result has the operands' element type.
namespace viennacl::ext::expr {

template <const codegen::element_function& Function>
struct as_unary {
  static auto of(const auto& operand, const auto& /*again*/) { return map<Function>(operand); }
};

template <const codegen::element_function& Function>
struct as_binary {
  static auto of(const auto& left, const auto& right) { return map<Function>(left, right); }
};

/// Our form of one of ViennaCL's operation tags, if we have one.
template <class Operation>
struct counterpart {};

// clang-format off
template <> struct counterpart<op_add> : as_binary<functions::add> {};
template <> struct counterpart<op_sub> : as_binary<functions::subtract> {};
template <> struct counterpart<op_mult> : as_binary<functions::multiply> {};
template <> struct counterpart<op_div> : as_binary<functions::divide> {};
template <> struct counterpart<op_element_binary<op_prod>> : as_binary<functions::multiply> {};
template <> struct counterpart<op_element_binary<op_div>> : as_binary<functions::divide> {};
template <> struct counterpart<op_element_binary<op_pow>> : as_binary<functions::pow> {};
template <> struct counterpart<op_element_unary<op_abs>> : as_unary<functions::abs> {};
#define VIENNACL_EXT_COUNTERPART(NAME, KIND) \
  template <> struct counterpart<op_element_unary<op_##NAME>> : as_unary<functions::NAME> {};
VIENNACL_EXT_FOR_EACH_MATH_FUNCTION(VIENNACL_EXT_COUNTERPART)
#undef VIENNACL_EXT_COUNTERPART
// clang-format on

template <>
struct counterpart<op_trans> {
  static auto of(const auto& matrix, const auto& /*again*/) { return ext::trans(lazy(matrix)); }
};

template <>
struct counterpart<op_prod> {
  template <class Left, class Right>
  static auto of(const Left& left, const Right& right) {
    if constexpr (is_vector<Left>) {
      return outer_product(lazy(left), lazy(right));
    } else {
      return matrix_vector_product(lazy(left), lazy(right));
    }
  }
};

template <template <class, class, class> class Stock, operand Left, operand Right, class Operation>
requires requires(Left& left, Right& right) { counterpart<Operation>::of(left, right); }
struct absorbed<Stock<Left, Right, Operation>> {
  static auto from(const Stock<Left, Right, Operation>& stock) {
    // ViennaCL has no mixed arithmetic: it converts a scalar to the array's type first.
    using element = stock_element_t<Left>;
    if constexpr (host_number<Right>) {
      return cast<element>(
          counterpart<Operation>::of(stock.lhs(), static_cast<element>(stock.rhs())));
    } else {
      return cast<element>(counterpart<Operation>::of(stock.lhs(), stock.rhs()));
    }
  }
};

}  // namespace viennacl::ext::expr
