#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "viennacl_ext/bayesopt/problem.hpp"

/// The loops of host_form.hpp, which need no Eigen.
namespace viennacl::ext::bayesopt {

/// Stands in for a device's rounding: it moves numbers up or down at random. Results that are
/// computed through it show how far that rounding can carry.
class shaker {
 public:
  /// Trial 0 moves nothing. Each odd trial and the next move everything in opposite ways.
  shaker(codegen::element_type type, unsigned trial);

  /// By up to 16 roundings.
  double operator()(double value) { return value + error_of(value); }
  double error_of(double size);
  /// By up to the error of a device's normals.
  double normal(double z);

 private:
  double draw() { return sign_ * (static_cast<double>(random_()) * 0x1p-30 - 1); }

  codegen::element_type type_;
  double sign_;
  std::minstd_rand random_;
};

/// One set's result, with its derivatives by the means, -P, and by the factor, -T.
struct host_estimate {
  double value = 0, standard_error = 0;
  table p, t;  ///< a column, and a lower triangle
};

/// `gains` are best - mean. All is NaN if anything is not finite.
host_estimate estimate_on_host(const estimator& method, std::span<const double> gains,
                               const table& factor, const table& normals, shaker& shake);

}  // namespace viennacl::ext::bayesopt
