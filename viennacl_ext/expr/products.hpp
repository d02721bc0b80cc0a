#pragma once

#include <utility>

#include "viennacl_ext/expr/elementwise.hpp"
#include "viennacl_ext/expr/operand.hpp"
#include "viennacl_ext/expr/rearranged.hpp"
#include "viennacl_ext/expr/reduced.hpp"

namespace viennacl::ext {
namespace expr {

/// Throws a shape_error unless the vector has an entry for each column of the matrix.
void require_conformable(const codegen::shape& matrix, const codegen::shape& vector);

template <class Matrix, class Vector>
auto matrix_vector_product(Matrix matrix, Vector vector) {
  static_assert(is_matrix<Matrix> && is_vector<Vector>,
                "viennacl_ext: prod takes a matrix and then a vector.");
  require_conformable(matrix.domain().shape, vector.domain().shape);
  transposed<Vector> factors(std::move(vector));
  if constexpr (Matrix::type == element_type::mask || Vector::type == element_type::mask) {
    return sum_along<codegen::column>(
        broadcast<codegen::functions::multiply>("prod", std::move(matrix), std::move(factors)));
  } else {
    return reduced<reductions::sum_of_products, codegen::column,
                   sum_type(Matrix::type, Vector::type), Matrix, transposed<Vector>>(
        std::move(matrix), std::move(factors));
  }
}

template <class Left, class Right>
auto outer_product(Left left, Right right) {
  static_assert(is_vector<Left> && is_vector<Right>, "viennacl_ext: outer_prod takes two vectors.");
  return broadcast<codegen::functions::multiply>("outer_prod", std::move(left),
                                                 transposed<Right>(std::move(right)));
}

}  // namespace expr

/// The matrix-vector product, for each example if either is a batch.
template <class Matrix, class Vector>
requires expr::own_pair<Matrix, Vector>
auto prod(Matrix&& matrix, Vector&& vector) {
  return expr::matrix_vector_product(lazy(std::forward<Matrix>(matrix)),
                                     lazy(std::forward<Vector>(vector)));
}

/// Without this, ViennaCL's sparse product would claim a vector that is passed as its base class.
template <class Matrix, class T>
requires expr::own_pair<Matrix, vector_base<T>>
auto prod(const Matrix& matrix, const vector_base<T>& vector) {
  return expr::matrix_vector_product(lazy(matrix), lazy(vector));
}

template <class Left, class Right>
requires expr::own_pair<Left, Right>
auto outer_prod(Left&& left, Right&& right) {
  return expr::outer_product(lazy(std::forward<Left>(left)), lazy(std::forward<Right>(right)));
}

template <expr::own_operand Matrix>
auto trans(Matrix&& matrix) {
  static_assert(expr::is_matrix<Matrix>, "viennacl_ext: trans takes a matrix.");
  return expr::transposed<expr::node_of<Matrix>>(lazy(std::forward<Matrix>(matrix)));
}

}  // namespace viennacl::ext
