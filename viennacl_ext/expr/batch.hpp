#pragma once

#include <utility>

#include "viennacl_ext/expr/operand.hpp"
#include "viennacl_ext/expr/rearranged.hpp"
#include "viennacl_ext/expr/reduced.hpp"

/// A batch has a value for each example. Every operation works on batches example by example,
/// and an operand that is not a batch is shared by all examples.
namespace viennacl::ext {

/// The rows of a matrix as a batch of vectors.
template <expr::array_operand Matrix>
auto each_row(Matrix&& matrix) {
  static_assert(expr::is_matrix<Matrix> && !expr::is_batch<Matrix>,
                "viennacl_ext: each_row takes one matrix.");
  return expr::rearranged<expr::node_of<Matrix>, codegen::column, codegen::batch, codegen::row>(
      lazy(std::forward<Matrix>(matrix)));
}

/// A batch of vectors as the rows of a matrix.
template <expression Vectors>
auto stack_rows(Vectors&& vectors) {
  static_assert(expr::is_vector<Vectors> && expr::is_batch<Vectors>,
                "viennacl_ext: stack_rows takes a batch of vectors.");
  return expr::rearranged<expr::node_of<Vectors>, codegen::row, codegen::column, codegen::batch>(
      std::forward<Vectors>(vectors));
}

/// The sum of the examples' vectors or matrices.
template <expression Batch>
auto sum_over_batch(Batch&& batch) {
  static_assert(expr::is_batch<Batch>, "viennacl_ext: sum_over_batch takes a batch.");
  return expr::sum_along<set_of(codegen::batch)>(std::forward<Batch>(batch));
}

}  // namespace viennacl::ext
