#pragma once

#include <Eigen/Cholesky>

#include "viennacl_ext/bayesopt/model.hpp"
#include "viennacl_ext/bayesopt/posterior.hpp"
#include "viennacl_ext/bridge/migration.hpp"

namespace viennacl::ext::bayesopt {

/// A factor_inverter. It is a template so that only the files that use it compile it.
template <class Matrix = Eigen::MatrixXd>
bool invert_factor_with_eigen(table& matrix) {
  const Eigen::LLT<Matrix> factored(as_eigen(matrix));
  if (factored.info() != Eigen::Success) return false;
  Matrix inverse = Matrix::Identity(factored.rows(), factored.cols());
  factored.matrixL().solveInPlace(inverse);
  matrix = table_of(inverse);
  return true;
}

/// A Gaussian process given some observations. It is factored once, in double, and then lives on
/// the current device as `T`. Copies share their memory.
template <class T = double>
class gaussian_process {
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

 public:
  /// `inputs` has a row for each of the `values`.
  template <class Inputs, class Values>
  gaussian_process(const Eigen::DenseBase<Inputs>& inputs, const Eigen::DenseBase<Values>& values,
                   hyperparameters prior)
      : model_({table_of(inputs), table_of(values), std::move(prior), type,
                invert_factor_with_eigen<>},
               type) {}

  std::size_t observations() const { return model_.host->inputs.rows; }
  std::size_t dimensions() const { return model_.host->inputs.columns; }
  const hyperparameters& prior() const { return model_.host->prior; }
  /// What had to be added to every noise variance, as for an input that is observed twice.
  double jitter() const { return model_.host->jitter; }

  /// At one point, on the host.
  template <class Point>
  prediction predict(const Eigen::DenseBase<Point>& point) const {
    return model_.host->predict(table_of(point).entries);
  }

  /// A row of `candidates` is a set: q points, one after the other.
  posterior<T> at(const matrix_input auto& candidates) const {
    return at(candidates, Eigen::MatrixXd());
  }
  /// The p rows of `pending` join every set.
  posterior<T> at(const matrix_input auto& candidates, const matrix_input auto& pending) const {
    return posterior<T>({model_, input_as<T>("posterior: the candidate", candidates),
                         input_as<T>("posterior: the pending point", pending)});
  }

  void migrate_with(migration& move) { move.add(model_.array); }

 private:
  device_model model_;
};

}  // namespace viennacl::ext::bayesopt
