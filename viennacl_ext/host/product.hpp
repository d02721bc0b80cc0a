#pragma once

#include <cstdint>

#include "viennacl_ext/host/reductions.hpp"

namespace viennacl::ext::host {

template <class T>
using row_major_matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// No entries stand for zeros.
template <class To, class From>
row_major_matrix<To> as_matrix(const From* entries, const codegen::shape& shape) {
  row_major_matrix<To> matrix(shape[codegen::row], shape[codegen::column]);
  if (!entries) return matrix.setZero();
  return matrix = Eigen::Map<const row_major_matrix<From>>(entries, matrix.rows(), matrix.cols())
                      .template cast<To>();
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
      for (Index row = 0; row < mask.rows(); ++row) {
        sums(row, column) += mask(row, term) != 0 ? factor : 0;
      }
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
    if (side == selecting::right) {
      return selecting_product<T>(b.transpose(), a.transpose()).transpose();
    }
  }
  return a * b;
}

template <class T>
values<T> matrix_product(const values<T>& a, const values<T>& b, selecting side) {
  using wide = std::conditional_t<std::is_integral_v<T>, std::uint64_t, double>;
  // Depending on T defers the instantiation to those who compare.
  using real = std::common_type_t<T, double>;
  using magnitudes = row_major_matrix<real>;
  const row_major_matrix<wide> sums = times(as_matrix<wide>(a.entries.data(), a.shape),
                                            as_matrix<wide>(b.entries.data(), b.shape), side);
  const auto slack_of = [](const values<T>& factor) {
    return as_matrix<real>(factor.slack.empty() ? nullptr : factor.slack.data(), factor.shape);
  };
  const magnitudes a_size = as_matrix<real>(a.entries.data(), a.shape).cwiseAbs();
  const magnitudes b_size = as_matrix<real>(b.entries.data(), b.shape).cwiseAbs();
  const magnitudes b_slack = slack_of(b);
  const magnitudes sizes = times(a_size, b_size, side);
  magnitudes inherited = magnitudes::Zero(sums.rows(), sums.cols());
  if (!a.slack.empty()) inherited += selecting_product<real>(slack_of(a), b_size + b_slack);
  if (!b.slack.empty()) inherited += times(a_size, b_slack, selecting::right);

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
