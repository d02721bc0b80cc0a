// From Eigen to the device and back, and checking one against the other.

#include <iostream>

#include <viennacl_ext/viennacl_ext.hpp>

namespace vx = viennacl::ext;
using namespace viennacl::linalg;

int main() try {
  vx::use_device();
  const Eigen::MatrixXf samples = Eigen::MatrixXf::Random(500, 40);
  const auto X = vx::to_device(samples);

  // Nothing runs yet: these only describe the work.
  const auto centred = X - vx::as_row(vx::column_mean(X));
  const auto covariance = prod(trans(centred), centred) / (X.size1() - 1);

  // Eigen evaluates the same expression, and rounding decides each entry's tolerance.
  const vx::comparison report = vx::compare(covariance);
  std::cout << report;

  // Or bring a result of your own.
  const Eigen::MatrixXf deviations = samples.rowwise() - samples.colwise().mean();
  const Eigen::RowVectorXf variances = deviations.colwise().squaredNorm() / 499;
  const bool variances_agree = vx::compare(diag(covariance), variances).ok();

  Eigen::MatrixXf summary(2, 40);
  vx::copy(vx::column_max(X), summary.row(0));  // In place, into any block.
  vx::copy(vx::column_min(X), summary.row(1));
  std::cout << "widest_range " << (summary.row(0) - summary.row(1)).maxCoeff() << '\n';
  return report.ok() && variances_agree ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
