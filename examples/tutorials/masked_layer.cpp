// The masked layer B = tanh((A .* R) x + y .* r), with stored masks and with generated ones.

#include <iostream>

#include <viennacl_ext/viennacl_ext.hpp>

namespace vx = viennacl::ext;
using namespace viennacl::linalg;

int main() try {
  std::cout << vx::use_device() << '\n';
  const std::size_t rows = 300;
  const std::size_t columns = 200;
  const auto A = vx::to_device(Eigen::MatrixXf::Random(rows, columns) / 10);
  const auto x = vx::to_device(Eigen::VectorXf::Random(columns));
  const auto y = vx::to_device(Eigen::VectorXf::Random(rows));

  // A stored mask takes one bit per entry.
  const vx::random_key key{.seed = 42, .draw = 0};
  const viennacl::matrix<bool> R = vx::bernoulli(rows, columns, 0.5, key);
  const viennacl::vector<bool> r = vx::bernoulli(rows, 0.5, {.seed = 42, .draw = 1});

  const vx::counters before = vx::statistics();
  const viennacl::vector<float> B = element_tanh(prod(element_prod(A, R), x) + element_prod(y, r));
  std::cout << "launches " << (vx::statistics() - before).launches << '\n';

  // Used in place, the same mask is regenerated inside the kernel and takes no memory at all.
  const auto generated = vx::bernoulli(rows, columns, 0.5, key);
  const auto layer = element_tanh(prod(element_prod(A, generated), x) + element_prod(y, r));
  std::cout << "bytes read " << vx::explain(layer).bytes_read << '\n';

  const bool same = vx::to_eigen(layer).isApprox(vx::to_eigen(B));
  std::cout << (same ? "stored and generated masks agree\n" : "the results differ\n");
  return same ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
