#pragma once

#include <utility>

#include "viennacl_ext/bayesopt/advice.hpp"
#include "viennacl_ext/bayesopt/gaussian_process.hpp"

namespace viennacl::ext::bayesopt {

struct suggestion : suggestion_report {
  Eigen::MatrixXd points;  ///< q rows
};

/// The next q experiments, given a row of `inputs` for each of the `values` and a row of `pending`
/// for each experiment that is still running. It searches on the current device.
template <class Inputs, class Values, class Pending>
suggestion suggest(const Eigen::DenseBase<Inputs>& inputs, const Eigen::DenseBase<Values>& values,
                   const Eigen::DenseBase<Pending>& pending, const suggest_options& options) {
  advice given = advise(table_of(inputs), table_of(values), table_of(pending), options,
                        invert_factor_with_eigen<>);
  return {std::move(given.report), as_eigen(given.points)};
}

template <class Inputs, class Values>
suggestion suggest(const Eigen::DenseBase<Inputs>& inputs, const Eigen::DenseBase<Values>& values,
                   const suggest_options& options) {
  return suggest(inputs, values, Eigen::MatrixXd(), options);
}

}  // namespace viennacl::ext::bayesopt
