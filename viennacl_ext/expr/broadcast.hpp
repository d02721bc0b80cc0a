#pragma once

#include <cstddef>
#include <utility>

#include "viennacl_ext/expr/map.hpp"
#include "viennacl_ext/expr/rearranged.hpp"

/// Values that are the same along a dimension, and positions.
namespace viennacl::ext {
namespace expr {

/// An operand that is repeated along the dimensions that it lacks.
template <dimension_set Dimensions, class Operand>
class stretched final
    : public node<stretched<Dimensions, Operand>, Operand::type, Dimensions | Operand::dimensions> {
 public:
  stretched(Operand operand, const bridge::domain& whole)
      : stretched::node(joint_domain("broadcast", {&operand.domain(), &whole})),
        operand_(std::move(operand)) {}

  void bind(operand_list& operands) const { operand_.bind(operands); }
  static value_id lower(graph& values, axis_map along) { return Operand::lower(values, along); }
  auto on_host() const { return host::stretched(operand_.on_host(), this->shape()); }

 private:
  Operand operand_;
};

template <dimension_set Dimensions, class Operand>
auto stretch(Operand&& operand, const codegen::shape& shape) {
  static_assert(
      fits_any_shape<Operand> && (own_dimensions<Operand> & ~Dimensions) == 0,
      "viennacl_ext: broadcast takes a scalar or, for a matrix, as_row(v) or as_column(v).");
  return stretched<Dimensions, node_of<Operand>>(lazy(std::forward<Operand>(operand)), {shape});
}

/// A value for a target of this shape: a scalar, a row or a column is repeated to fill it.
template <class Target, class Value>
auto filling(Value&& value, const codegen::shape& shape) {
  using target = node_of<Target>;
  if constexpr (node_of<Value>::dimensions == target::dimensions) {
    return beside<target::type>(std::forward<Value>(value));
  } else {
    static_assert(fits_any_shape<Value> && !is_batch<Value>,
                  "viennacl_ext: a target takes a value of its own shape, or a scalar.");
    return stretch<target::dimensions>(beside<target::type>(std::forward<Value>(value)), shape);
  }
}

}  // namespace expr

/// A vector as every row of the matrices that it is combined with: entry (i, j) is v[j].
template <expr::array_operand Vector>
auto as_row(Vector&& vector) {
  static_assert(expr::is_vector<Vector>, "viennacl_ext: as_row takes a vector.");
  return expr::rearranged<expr::node_of<Vector>, codegen::batch, codegen::column, codegen::row,
                          true>(lazy(std::forward<Vector>(vector)));
}

/// A vector as every column: entry (i, j) is v[i].
template <expr::array_operand Vector>
auto as_column(Vector&& vector) {
  static_assert(expr::is_vector<Vector>, "viennacl_ext: as_column takes a vector.");
  return expr::rearranged<expr::node_of<Vector>, codegen::batch, codegen::row, codegen::column,
                          true>(lazy(std::forward<Vector>(vector)));
}

/// A vector with the same value everywhere.
template <expr::operand Scalar>
auto broadcast(Scalar&& value, std::size_t size) {
  return expr::stretch<codegen::vector_dimensions>(std::forward<Scalar>(value),
                                                   codegen::shape::vector(size));
}

/// A matrix made of a scalar, as_row(v) or as_column(v).
template <expr::operand Part>
auto broadcast(Part&& part, std::size_t rows, std::size_t columns) {
  return expr::stretch<codegen::matrix_dimensions>(std::forward<Part>(part),
                                                   codegen::shape::matrix(rows, columns));
}

/// 0, 1, 2, ... as 64-bit integers.
inline auto indices(std::size_t size) { return expr::positions(size); }

template <class Indices = expr::positions>
auto row_indices(std::size_t rows, std::size_t columns) {
  return broadcast(as_column(Indices(rows)), rows, columns);
}

template <class Indices = expr::positions>
auto column_indices(std::size_t rows, std::size_t columns) {
  return broadcast(as_row(Indices(columns)), rows, columns);
}

}  // namespace viennacl::ext
