// The layer with this library.

#include <iostream>

#include <viennacl_ext/viennacl_ext.hpp>

namespace vx = viennacl::ext;
using namespace viennacl::linalg;

int main() try {
  const auto A = vx::to_device(Eigen::MatrixXf::Random(300, 200));
  const auto R = vx::to_device(Eigen::ArrayXXf::Random(300, 200) > 0);
  const auto x = vx::to_device(Eigen::VectorXf::Random(200));
  const auto y = vx::to_device(Eigen::VectorXf::Random(300));
  const auto r = vx::to_device(Eigen::ArrayXf::Random(300) > 0);

  const viennacl::vector<float> B = element_tanh(prod(element_prod(A, R), x) + element_prod(y, r));
  std::cout << vx::to_eigen(B).sum() << '\n';
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
