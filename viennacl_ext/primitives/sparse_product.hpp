#pragma once

#include <utility>

#include "viennacl_ext/expr/products.hpp"
#include "viennacl_ext/primitives/computed.hpp"

namespace viennacl::ext {
namespace primitives {

template <class T, unsigned Alignment>
sparse_rows rows_of(const compressed_matrix<T, Alignment>& matrix) {
  const auto part = [](const backend::mem_handle& handle, codegen::element_type type,
                       std::size_t size) {
    return bridge::array_in(
        handle, {.type = type, .shape = codegen::shape::vector(size), .strides = {0, 1, 0}}, true);
  };
  const codegen::element_type index = codegen::element_type::u32;
  return {codegen::shape::matrix(matrix.size1(), matrix.size2()),
          part(matrix.handle1(), index, matrix.size1() == 0 ? 0 : matrix.size1() + 1),
          part(matrix.handle2(), index, matrix.nnz()),
          part(matrix.handle(), codegen::element_type_of<T>(), matrix.nnz())};
}

template <codegen::element_type Weight, class Vector>
struct sparse_product {
  static_assert(
      is_floating(Weight) && Vector::dimensions == codegen::vector_dimensions,
      "viennacl_ext: prod takes a compressed_matrix of float or double, and then a vector.");
  static constexpr std::string_view name = "prod";
  static constexpr codegen::element_type type = sum_type(Weight, Vector::type);
  static constexpr bool selects = Vector::type == codegen::element_type::mask;

  bridge::domain domain() const {
    expr::require_conformable(matrix.shape, vector.shape());
    return expr::in_context_of(
        name, vector.domain(),
        {codegen::shape::vector(matrix.shape[codegen::row]), matrix.starts.context});
  }
  void run(bridge::array& product) const { multiply(matrix, input_of(vector), selects, product); }
  auto on_host() const {
    using T = codegen::host_type<type>;
    using positions = expr::array_leaf<codegen::element_type::u32, codegen::vector_dimensions>;
    const auto starts = positions(matrix.starts).on_host().entries;
    const auto terms =
        element_prod(expr::array_leaf<Weight, codegen::vector_dimensions>(matrix.weights),
                     gather_or(0, vector, positions(matrix.columns)))
            .on_host();
    host::values<T> product(domain().shape);
    for (Eigen::Index row = 0; row < product.entries.size(); ++row) {
      product.set(row,
                  host::sum(host::terms_in(terms, starts[row], starts[row + 1] - starts[row])));
    }
    return product;
  }

  sparse_rows matrix;
  Vector vector;
};

}  // namespace primitives

/// A sparse matrix times any vector. A mask selects the columns to add up.
template <class T, unsigned Alignment, class Vector>
requires expr::own_pair<vector_base<T>, Vector>
auto prod(const compressed_matrix<T, Alignment>& matrix, Vector&& vector) {
  bridge::watch_sparse(matrix.handle(), matrix.handle2(), matrix.handle3(), matrix.handle1());
  return primitives::computed(
      primitives::sparse_product<codegen::element_type_of<T>(), expr::node_of<Vector>>{
          primitives::rows_of(matrix), lazy(std::forward<Vector>(vector))});
}

}  // namespace viennacl::ext

namespace viennacl::linalg {
using ext::prod;
}
