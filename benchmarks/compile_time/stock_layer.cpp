// The layer with ViennaCL and Eigen alone, and so with float masks.

#include <iostream>

#include <Eigen/Core>
#include <viennacl/linalg/prod.hpp>
#include <viennacl/matrix.hpp>
#include <viennacl/vector.hpp>

using namespace viennacl::linalg;

int main() try {
  viennacl::matrix<float> A(300, 200), R(300, 200);
  viennacl::vector<float> x(200), y(300), r(300);
  viennacl::copy(Eigen::MatrixXf(Eigen::MatrixXf::Random(300, 200)), A);
  viennacl::copy(Eigen::MatrixXf((Eigen::ArrayXXf::Random(300, 200) > 0).cast<float>()), R);
  viennacl::copy(Eigen::VectorXf(Eigen::VectorXf::Random(200)), x);
  viennacl::copy(Eigen::VectorXf(Eigen::VectorXf::Random(300)), y);
  viennacl::copy(Eigen::VectorXf((Eigen::ArrayXf::Random(300) > 0).cast<float>()), r);

  const viennacl::vector<float> B = element_tanh(prod(element_prod(A, R), x) + element_prod(y, r));
  Eigen::VectorXf b(300);
  viennacl::copy(B, b);
  std::cout << b.sum() << '\n';
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
