// Two stacked layers learn XOR, with an activation and an optimiser of our own.

#include <iostream>

#include <viennacl_ext/nn.hpp>

namespace vx = viennacl::ext;
namespace nn = vx::nn;
using namespace viennacl::linalg;

int main() try {
  vx::use_device();
  Eigen::Matrix<float, 4, 2> inputs;
  Eigen::Matrix<float, 4, 2> one_hot_labels;
  inputs << -1, -1, -1, 1, 1, -1, 1, 1;
  one_hot_labels << 1, 0, 0, 1, 0, 1, 1, 0;
  const auto X = vx::to_device(inputs);
  const auto labels = vx::to_device(one_hot_labels);

  const nn::activation softplus{[](auto u) { return element_log(1 + element_exp(u)); },
                                [](auto u, auto /*h*/) { return 1 / (1 + element_exp(-u)); }};
  nn::dropconnect hidden(vx::to_device(Eigen::MatrixXf::Random(32, 2)),
                         vx::to_device(Eigen::VectorXf::Random(32)), 0.9, softplus);
  nn::dropconnect<float, nn::identity> scores(vx::to_device(Eigen::MatrixXf::Zero(2, 32)),
                                              vx::to_device(Eigen::VectorXf::Zero(2)), 1);

  vx::key_sequence keys({.seed = 42});
  auto velocity = vx::to_device(Eigen::MatrixXf::Zero(32, 2));
  const double rate = 0.05;
  for (int step = 0; step < 500; ++step) {
    const auto z = scores.forward(hidden.forward(X, keys), keys);
    scores.backward((nn::softmax(z) - labels) / 4);
    hidden.backward(scores.input_gradient());
    scores.update(rate);

    // The gradients are expressions, so momentum is two statements.
    velocity = 0.9 * vx::lazy(velocity) + hidden.weight_gradient();
    hidden.weights() -= rate * vx::lazy(velocity);
    hidden.bias() -= rate * hidden.bias_gradient();
  }

  const Eigen::MatrixXf probabilities = vx::to_eigen(nn::softmax(scores.infer(hidden.infer(X))));
  std::cout << probabilities << '\n';
  return (probabilities - one_hot_labels).cwiseAbs().maxCoeff() < 0.2F ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
