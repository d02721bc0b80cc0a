#pragma once

#include "support/testing.hpp"
#include "viennacl_ext/bayesopt.hpp"

namespace bo = vx::bayesopt;
using Eigen::MatrixXd;
using Eigen::VectorXd;

inline MatrixXd in_unit_cube(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  return (random_matrix<double>(rows, columns, seed).array() + 1) / 2;
}

/// Observations of a smooth function, with a process and a best value that leave room to improve.
/// Each new q + p builds a kernel, so most tests have sets of three points.
template <class T = double>
struct study {
  explicit study(std::size_t dimensions = 3,
                 bo::covariance_kernel kernel = bo::covariance_kernel::matern52,
                 double noise = 0.01)
      : inputs(in_unit_cube(13, dimensions, 1)),
        values((3 * inputs.array()).cos().rowwise().mean()),
        pending(in_unit_cube(1, dimensions, 2)),
        process(inputs, values, {kernel, 1.5, scales(dimensions), {noise}, 0.25}) {}

  static std::vector<double> scales(std::size_t dimensions) {
    std::vector<double> each;
    for (std::size_t c = 0; c < dimensions; ++c) {
      each.push_back(std::sqrt(static_cast<double>(dimensions)) * (c % 2 == 0 ? 0.2 : 0.3));
    }
    return each;
  }

  MatrixXd inputs;
  VectorXd values;
  MatrixXd pending;
  bo::gaussian_process<T> process;
  double best = values.minCoeff();
};

/// Also requires the tolerance to mean something: a result that is off by `share` fails it.
template <class Output>
void check_output(const Output& output, double share) {
  const auto expected = output.on_host();
  const vx::comparison report = vx::eigen::tally(vx::eigen::on_device(output), expected, {});
  INFO(report);
  CHECK((report.ok() && report.undecided == 0));
  CHECK(std::ranges::max(expected.slack) <= share * expected.entries.abs().maxCoeff() + 1e-30);
}

template <class T>
void check_against_host(const bo::improvement<T>& improvement) {
  const bool is_float = std::is_same_v<T, float>;
  check_output(improvement, is_float ? 2e-3 : 1e-9);
  check_output(improvement.standard_error(), is_float ? 0.1 : 1e-7);
  check_output(improvement.gradient(), is_float ? 0.05 : 1e-6);
}
