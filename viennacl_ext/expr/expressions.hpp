#pragma once

#include <utility>

#include "viennacl_ext/expr/any_expression.hpp"
#include "viennacl_ext/expr/assignment.hpp"
#include "viennacl_ext/expr/batch.hpp"
#include "viennacl_ext/expr/functions.hpp"
#include "viennacl_ext/expr/products.hpp"
#include "viennacl_ext/expr/random.hpp"
#include "viennacl_ext/expr/reductions.hpp"
#include "viennacl_ext/expr/stock_expressions.hpp"
#include "viennacl_ext/expr/user_function.hpp"
#include "viennacl_ext/expr/views.hpp"
#include "viennacl_ext/runtime/error.hpp"

/// The whole expression language, joined to ViennaCL's overloads of the same names.
namespace viennacl {

// Our function takes any operand. Beside ViennaCL's, it takes those that ViennaCL cannot.
#define VIENNACL_EXT_JOIN(NAME)              \
  template <class... Arguments>              \
  requires ext::expr::own_call<Arguments...> \
  auto NAME(Arguments&&... arguments) { return ext::NAME(std::forward<Arguments>(arguments)...); }

using ext::operator+, ext::operator-, ext::operator*, ext::operator/, ext::operator%;
using ext::operator+=, ext::operator-=, ext::operator*=, ext::operator/=, ext::operator%=;
using ext::operator==, ext::operator!=, ext::operator<, ext::operator<=, ext::operator>,
    ext::operator>=;
using ext::operator&&, ext::operator||, ext::operator!;
using ext::operator&, ext::operator|, ext::operator^, ext::operator~, ext::operator<<,
    ext::operator>>;
using ext::operator&=, ext::operator|=, ext::operator^=, ext::operator<<=, ext::operator>>=;

// For integers that are passed as their base class, only ViennaCL's own signatures outrank it.
#define VIENNACL_EXT_JOIN_SCALING(OPERATOR, Left, Right) \
  template <class T>                                     \
  requires std::is_integral_v<T>                         \
  auto operator OPERATOR(Left left, Right right) {       \
    return ext::lazy(left) OPERATOR ext::lazy(right);    \
  }
#define VIENNACL_EXT_JOIN_SCALINGS(F)                    \
  VIENNACL_EXT_JOIN_SCALING(*, F, const vector_base<T>&) \
  VIENNACL_EXT_JOIN_SCALING(*, F, const matrix_base<T>&) \
  VIENNACL_EXT_JOIN_SCALING(*, const matrix_base<T>&, F) \
  VIENNACL_EXT_JOIN_SCALING(/, const matrix_base<T>&, F)
// clang-format off
VIENNACL_EXT_JOIN_SCALINGS(float) VIENNACL_EXT_JOIN_SCALINGS(double)
#undef VIENNACL_EXT_JOIN_SCALINGS
#undef VIENNACL_EXT_JOIN_SCALING

VIENNACL_EXT_JOIN(trans) VIENNACL_EXT_JOIN(project)
VIENNACL_EXT_JOIN(row) VIENNACL_EXT_JOIN(column) VIENNACL_EXT_JOIN(diag)
// clang-format on

// ViennaCL's project takes any const object at all, so only its own signatures can outrank it.
#define VIENNACL_EXT_JOIN_PROJECT(INDICES)                                          \
  template <ext::expr::own_operand Vector>                                          \
  auto project(const Vector& vector, const INDICES& entries) {                      \
    return ext::project(vector, entries);                                           \
  }                                                                                 \
  template <ext::expr::own_operand Matrix>                                          \
  auto project(const Matrix& matrix, const INDICES& rows, const INDICES& columns) { \
    return ext::project(matrix, rows, columns);                                     \
  }
            VIENNACL_EXT_JOIN_PROJECT(range) VIENNACL_EXT_JOIN_PROJECT(slice)
#undef VIENNACL_EXT_JOIN_PROJECT

                namespace linalg {

  using ext::element_abs, ext::element_div, ext::element_pow, ext::element_prod;
  using ext::element_clamp, ext::element_isfinite, ext::element_isnan, ext::element_max,
      ext::element_min;
  using ext::outer_prod, ext::prod;
#define VIENNACL_EXT_USING(NAME, KIND) using ext::element_##NAME;
  VIENNACL_EXT_FOR_EACH_STOCK_FUNCTION(VIENNACL_EXT_USING)
  VIENNACL_EXT_FOR_EACH_ADDED_FUNCTION(VIENNACL_EXT_USING)
#undef VIENNACL_EXT_USING

  // clang-format off
VIENNACL_EXT_JOIN(sum) VIENNACL_EXT_JOIN(row_sum) VIENNACL_EXT_JOIN(column_sum)
VIENNACL_EXT_JOIN(min) VIENNACL_EXT_JOIN(max) VIENNACL_EXT_JOIN(inner_prod)
VIENNACL_EXT_JOIN(norm_1) VIENNACL_EXT_JOIN(norm_2) VIENNACL_EXT_JOIN(norm_inf)
VIENNACL_EXT_JOIN(norm_frobenius)
  // clang-format on

}  // namespace linalg

#undef VIENNACL_EXT_JOIN

}  // namespace viennacl
