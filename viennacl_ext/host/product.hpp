#pragma once

#include <cstdint>

#include "viennacl_ext/host/reductions.hpp"

namespace viennacl::ext::host {

template <class T>
using row_major_matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class To, class Entries>
row_major_matrix<To> as_matrix(const Entries& entries, const codegen::shape& shape) {
  row_major_matrix<To> matrix(shape[codegen::row], shape[codegen::column]);
  if (entries.size() == 0) return matrix.setZero();
  Eigen::Map<Eigen::ArrayX<To>>(matrix.data(), matrix.size()) = entries.template cast<To>();
  return matrix;
}

/// `mask * factors`, in which a 0 of the mask drops even an infinity or a NaN.
template <class T>
row_major_matrix<T> selecting_product(const row_major_matrix<T>& mask,
                                      row_major_matrix<T> factors) {
  row_major_matrix<T> sums = row_major_matrix<T>::Zero(mask.rows(), factors.cols());
  for (Index term = 0; term < factors.rows(); ++term) {
    for (Index column = 0; column < factors.cols(); ++column) {
      T& factor = factors(term, column);
      if (std::isfinite(factor)) continue;
      for (Index row = 0; row < mask.rows(); ++row)
        sums(row, column) += mask(row, term) != 0 ? factor : 0;
      factor = 0;
    }
  }
  return sums += mask * factors;
}

enum class selecting { neither, left, right };

template <class T>
row_major_matrix<T> times(const row_major_matrix<T>& a, const row_major_matrix<T>& b,
                          selecting side) {
  if constexpr (std::is_floating_point_v<T>) {
    if (side == selecting::left) return selecting_product(a, b);
    if (side == selecting::right)
      return selecting_product<T>(b.transpose(), a.transpose()).transpose();
  }
  return a * b;
}

template <class T>
values<T> matrix_product(const values<T>& a, const values<T>& b, selecting side) {
  using wide = std::conditional_t<std::is_integral_v<T>, std::uint64_t, double>;
  using magnitudes = row_major_matrix<std::conditional_t<true, double, T>>;
  const row_major_matrix<wide> sums =
      times(as_matrix<wide>(a.entries, a.shape), as_matrix<wide>(b.entries, b.shape), side);
  const magnitudes a_size = as_matrix<double>(a.entries, a.shape).cwiseAbs();
  const magnitudes b_size = as_matrix<double>(b.entries, b.shape).cwiseAbs();
  const magnitudes b_slack = as_matrix<double>(b.slack, b.shape);
  const magnitudes sizes = times(a_size, b_size, side);
  magnitudes inherited = magnitudes::Zero(sums.rows(), sums.cols());
  if (!a.is_exact())
    inherited += selecting_product<double>(as_matrix<double>(a.slack, a.shape), b_size + b_slack);
  if (!b.is_exact()) inherited += times(a_size, b_slack, selecting::right);

  values<T> result(codegen::shape::matrix(a.shape[codegen::row], b.shape[codegen::column]));
  // A device may add all the terms in one run, and in double Eigen rounds as much again.
  const Index additions =
      std::min<Index>(a_size.cols(), 65536) * (std::is_same_v<T, double> ? 2 : 1);
  for (Index at = 0; at < result.entries.size(); ++at) {
    result.entries[at] = static_cast<T>(sums(at));
    result.set_slack(at, slack_of_sum(result.entries[at], sizes(at), inherited(at), additions));
  }
  return result;
}

}  // namespace viennacl::ext::host
