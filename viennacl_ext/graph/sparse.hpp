#pragma once

#include <span>
#include <type_traits>

#include <Eigen/SparseCore>

#include "viennacl_ext/graph/graph.hpp"
#include "viennacl_ext/primitives/sparse_product.hpp"

// After ours, which chooses the OpenCL version.
#include <viennacl/compressed_matrix.hpp>

/// Between graphs and sparse matrices. A stored zero is an edge.
namespace viennacl::ext::graphs {

/// Positions are those in the matrix's arrays.
template <class T, unsigned Alignment>
graph<T> from_sparse(const compressed_matrix<T, Alignment>& matrix) {
  static_assert(Alignment == 1,
                "viennacl_ext: an aligned matrix pads its rows with zeros, which would be edges.");
  const primitives::sparse_rows rows = primitives::rows_of(matrix);
  const std::size_t side = side_of(rows.shape);
  if (side == 0) return graph<T>::from_csr(std::array{0}, std::array<int, 0>{});
  const vector_leaf<unsigned> offsets(rows.starts);
  // nnz() also counts room that is not in use.
  const std::size_t entries =
      std::min<std::size_t>(to_eigen(project(offsets, range(side, side + 1)))[0], matrix.nnz());
  return graph<T>::from_csr(offsets, vector_leaf<unsigned>(leading(rows.columns, entries)),
                            vector_leaf<T>(leading(rows.weights, entries)));
}

/// On the current device. Positions are those in valuePtr() once the matrix is compressed.
template <class Derived>
auto from_sparse(const Eigen::SparseMatrixBase<Derived>& matrix) {
  using T = typename Derived::Scalar;
  using plain = Eigen::SparseMatrix<T, Derived::IsRowMajor ? Eigen::RowMajor : Eigen::ColMajor,
                                    typename Derived::StorageIndex>;
  const std::size_t side = side_of(eigen::shape_of<codegen::matrix_dimensions>(matrix));
  const auto upload = [side](const plain& packed) {
    const auto entries = static_cast<std::size_t>(packed.nonZeros());
    return graph<T>::from_csr(std::span(packed.outerIndexPtr(), side + 1),
                              std::span(packed.innerIndexPtr(), entries),
                              std::span(packed.valuePtr(), entries));
  };
  if constexpr (std::is_same_v<Derived, plain>) {
    if (matrix.derived().isCompressed()) return upload(matrix.derived());
  }
  plain packed = matrix;
  packed.makeCompressed();
  return upload(packed);
}

/// The entries as they are stored. If a row has repeats or does not ascend, which a matrix cannot
/// hold, this is the canonical form instead.
template <class T>
Eigen::SparseMatrix<T, Eigen::RowMajor> to_sparse(const graph<T>& from) {
  if (from.stored().order == entry_order::any) return to_sparse(from.canonical());
  const auto side = static_cast<Eigen::Index>(from.vertices());
  Eigen::SparseMatrix<T, Eigen::RowMajor> matrix(side, side);
  matrix.resizeNonZeros(static_cast<Eigen::Index>(from.entries()));
  bridge::download(from.stored().first_edge, matrix.outerIndexPtr(), {});
  bridge::download(from.stored().destination, matrix.innerIndexPtr(), {});
  bridge::download(from.stored().weight, matrix.valuePtr(), {});
  return matrix;
}

/// Likewise, in the graph's context. ViennaCL builds such a matrix from host memory.
template <class T>
compressed_matrix<T> to_compressed_matrix(const graph<T>& from) {
  static_assert(std::is_floating_point_v<T>,
                "viennacl_ext: a compressed_matrix holds float or double; use to_sparse.");
  const auto rows = to_sparse(from);
  const std::size_t side = from.vertices();
  compressed_matrix<T> matrix(side, side, viennacl::context(*from.stored().context()));
  if (rows.nonZeros() > 0) {
    matrix.set(rows.outerIndexPtr(), rows.innerIndexPtr(), rows.valuePtr(), side, side,
               static_cast<std::size_t>(rows.nonZeros()));
  }
  return matrix;
}

}  // namespace viennacl::ext::graphs
