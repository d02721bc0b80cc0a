#pragma once

#include <utility>

#include "viennacl_ext/expr/operand.hpp"
#include "viennacl_ext/expr/rearranged.hpp"
#include "viennacl_ext/expr/reduced.hpp"
#include "viennacl_ext/host/product.hpp"

namespace viennacl::ext {
namespace expr {

template <class Left, class Right, auto Lower = lower_product>
class matrix_product final
    : public node<matrix_product<Left, Right, Lower>, sum_type(Left::type, Right::type),
                  codegen::matrix_dimensions> {
  static constexpr bool left_selects = Left::type == element_type::mask;
  static constexpr bool right_selects = Right::type == element_type::mask;

 public:
  matrix_product(Left left, Right right)
      : matrix_product::node(
            product_domain(left.domain(), right.domain(), left_selects && right_selects)),
        left_(std::move(left)),
        right_(std::move(right)) {}

  void bind(operand_list& operands) const {
    operands.inner_extents.push_back(left_.size2());
    left_.bind(operands);
    right_.bind(operands);
  }
  static value_id lower(graph& values, axis_map along) {
    const auto [examples, rows, columns] = codegen::restricted(along, codegen::matrix_dimensions);
    const codegen::axis_id inner =
        values.next_inner_axis(codegen::axes_in({examples, rows, columns}));
    const value_id left = Left::lower(values, {examples, rows, inner});
    return Lower(values, left, Right::lower(values, {examples, inner, columns}), inner);
  }
  auto on_host() const {
    using T = typename matrix_product::value_type;
    return host::matrix_product(host::converted<T>(left_.on_host()), left_selects,
                                host::converted<T>(right_.on_host()), right_selects);
  }

 private:
  Left left_;
  Right right_;
};

template <class Left, class Right>
auto product(Left left, Right right) {
  if constexpr (is_vector<Right>) {
    static_assert(is_matrix<Left>,
                  "viennacl_ext: prod takes a matrix, and then a vector or a matrix.");
    require_conformable(left.shape(), right.shape());
    return sum_of_products<set_of(codegen::column)>("prod", std::move(left),
                                                    transposed<Right>(std::move(right)));
  } else {
    static_assert(Left::dimensions == codegen::matrix_dimensions &&
                      Right::dimensions == codegen::matrix_dimensions,
                  "viennacl_ext: prod takes a matrix, and then a vector or a matrix; the product "
                  "of two matrices takes no batches.");
    return matrix_product(std::move(left), std::move(right));
  }
}

template <class Left, class Right>
auto outer_product(Left left, Right right) {
  static_assert(is_vector<Left> && is_vector<Right>, "viennacl_ext: outer_prod takes two vectors.");
  return combine<codegen::functions::multiply>("outer_prod", std::move(left),
                                               transposed<Right>(std::move(right)));
}

}  // namespace expr

/// The product of a matrix with a matrix or a vector; for each example, if there is a batch.
template <class Left, class Right>
requires expr::own_pair<Left, Right>
auto prod(Left&& left, Right&& right) {
  return expr::product(lazy(std::forward<Left>(left)), lazy(std::forward<Right>(right)));
}

/// Without this, ViennaCL's sparse product would claim a vector that is passed as its base class.
template <class Matrix, class T>
requires expr::own_pair<Matrix, vector_base<T>>
auto prod(const Matrix& matrix, const vector_base<T>& vector) {
  return expr::product(lazy(matrix), lazy(vector));
}

template <class Left, class Right>
requires expr::own_pair<Left, Right>
auto outer_prod(Left&& left, Right&& right) {
  return expr::outer_product(lazy(std::forward<Left>(left)), lazy(std::forward<Right>(right)));
}

}  // namespace viennacl::ext
