#pragma once

#include "viennacl_ext/bayesopt/table.hpp"
#include "viennacl_ext/eigen/transfer.hpp"

namespace viennacl::ext::bayesopt {

inline auto as_eigen(const table& values) {
  return Eigen::Map<const eigen::dense<double, true>>(values.entries.data(),
                                                      static_cast<Eigen::Index>(values.rows),
                                                      static_cast<Eigen::Index>(values.columns));
}

template <class Derived>
table table_of(const Eigen::DenseBase<Derived>& values) {
  table copied(static_cast<std::size_t>(values.rows()), static_cast<std::size_t>(values.cols()));
  Eigen::Map<eigen::dense<double, true>>(copied.entries.data(), values.rows(), values.cols()) =
      values.derived().matrix().template cast<double>();
  return copied;
}

}  // namespace viennacl::ext::bayesopt
