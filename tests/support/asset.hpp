#pragma once

#include "support/testing.hpp"
#include "viennacl_ext/asset.hpp"

namespace asset = vx::asset;

/// The largest error as a share of the expected entry, or of `least`; NaN if there is one.
template <class A, class B>
double relative_error(const A& actual, const B& expected, double least = 1e-290) {
  if (actual.rows() != expected.rows() || actual.cols() != expected.cols()) return HUGE_VAL;
  const Eigen::ArrayXXd wanted = expected.template cast<double>();
  const Eigen::ArrayXXd found = actual.template cast<double>();
  const Eigen::ArrayXXd errors = (found - wanted).abs() / wanted.abs().max(least);
  return errors.maxCoeff<Eigen::PropagateNaN>();
}
