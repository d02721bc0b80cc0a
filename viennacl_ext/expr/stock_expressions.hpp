#pragma once

#include "viennacl_ext/expr/functions.hpp"
#include "viennacl_ext/expr/products.hpp"
#include "viennacl_ext/expr/reductions.hpp"
#include "viennacl_ext/expr/views.hpp"

/// Takes over ViennaCL's own nodes, such as the `outer_prod(d, x)` in `element_prod(R, ...)`.
/// Their results have the operands' element type, as in ViennaCL, unless that would cut a fraction.
namespace viennacl::ext::expr {

template <const auto& Function>
struct as_unary {
  static auto of(const auto& operand, const auto& /*again*/) { return map<Function>(operand); }
};

template <const auto& Function>
struct as_binary {
  /// ViennaCL has no mixed arithmetic: it converts a host number to the array's type first.
  template <class Left, class Right>
  static auto of(const Left& left, const Right& right) {
    using element = typename node_of<Left>::value_type;
    if constexpr (host_number<Right> && !cannot_hold<element, Right>) {
      return map<Function>(left, static_cast<element>(right));
    } else {
      return map<Function>(left, right);
    }
  }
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
template <> struct counterpart<op_element_unary<op_abs>> : as_unary<functions::abs> {};
#define VIENNACL_EXT_COUNTERPART(NAME, KIND) \
  template <> struct counterpart<op_element_unary<op_##NAME>> : as_unary<functions::NAME> {};
VIENNACL_EXT_FOR_EACH_STOCK_FUNCTION(VIENNACL_EXT_COUNTERPART)
#undef VIENNACL_EXT_COUNTERPART

#define VIENNACL_EXT_COUNTERPART(TAG, CALL)                                              \
  template <> struct counterpart<TAG> {                                                  \
    static auto of(const auto& a, [[maybe_unused]] const auto& b) { return ext::CALL; }  \
  };
VIENNACL_EXT_COUNTERPART(op_element_binary<op_pow>, element_pow(lazy(a), b))
VIENNACL_EXT_COUNTERPART(op_trans, trans(a))
VIENNACL_EXT_COUNTERPART(op_row, row(a, b))
VIENNACL_EXT_COUNTERPART(op_column, column(a, b))
VIENNACL_EXT_COUNTERPART(op_matrix_diag, diag(a, b))
VIENNACL_EXT_COUNTERPART(op_vector_diag, diag(a, b))
VIENNACL_EXT_COUNTERPART(op_mat_mat_prod, prod(lazy(a), b))
VIENNACL_EXT_COUNTERPART(op_inner_prod, inner_prod(a, b))
VIENNACL_EXT_COUNTERPART(op_sum, sum(a))
VIENNACL_EXT_COUNTERPART(op_row_sum, row_sum(a))
VIENNACL_EXT_COUNTERPART(op_col_sum, column_sum(a))
VIENNACL_EXT_COUNTERPART(op_min, min(a))
VIENNACL_EXT_COUNTERPART(op_max, max(a))
VIENNACL_EXT_COUNTERPART(op_norm_1, norm_1(a))
VIENNACL_EXT_COUNTERPART(op_norm_2, norm_2(a))
VIENNACL_EXT_COUNTERPART(op_norm_inf, norm_inf(a))
VIENNACL_EXT_COUNTERPART(op_norm_frobenius, norm_frobenius(a))
#undef VIENNACL_EXT_COUNTERPART
// clang-format on

template <>
struct counterpart<op_prod> {
  template <class Left, class Right>
  static auto of(const Left& left, const Right& right) {
    if constexpr (is_vector<Left>) {
      return outer_product(lazy(left), lazy(right));
    } else {
      return product(lazy(left), lazy(right));
    }
  }
};

template <template <class, class, class> class Stock, operand Left, operand Right, class Operation>
requires requires(Left& left, Right& right) { counterpart<Operation>::of(left, right); }
struct absorbed<Stock<Left, Right, Operation>> {
  static auto from(const Stock<Left, Right, Operation>& stock) {
    auto ours = counterpart<Operation>::of(stock.lhs(), stock.rhs());
    if constexpr (is_integer(node_of<Left>::type) && is_floating(decltype(ours)::type)) {
      return ours;
    } else {
      return cast<typename node_of<Left>::value_type>(std::move(ours));
    }
  }
};

}  // namespace viennacl::ext::expr
