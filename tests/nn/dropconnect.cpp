#include <numbers>
#include <set>

#include "support/reference_masks.hpp"
#include "support/testing.hpp"
#include "viennacl_ext/nn.hpp"

namespace nn = vx::nn;

namespace {

vx::random_key key_of(std::uint64_t seed, std::uint64_t draw, Eigen::Index example) {
  return {seed, draw, static_cast<std::uint64_t>(example)};
}

}  // namespace

TEMPLATE_TEST_CASE("a training step follows the equations, with each example's own masks",
                   "[nn][forms][limits][large]", float, double) {
  using T = TestType;
  const auto [units, inputs, examples] = GENERATE(
      table<std::size_t, std::size_t, std::size_t>({{33, 129, 7}, {150, 1100, 37}, {5, 3, 1}}));
  CAPTURE(units, inputs, examples);
  const double tolerance = 200 * std::numeric_limits<T>::epsilon();
  const auto random = [](std::size_t rows, std::size_t columns,
                         std::uint64_t seed) -> Eigen::MatrixXd {
    return random_matrix<float>(rows, columns, seed).cast<double>();
  };
  const Eigen::MatrixXd a = random(units, inputs, 1) / 16;
  const Eigen::VectorXd y = random(units, 1, 2);
  const Eigen::MatrixXd x = random(examples, inputs, 3);
  const Eigen::MatrixXd loss_gradient = random(examples, units, 4);

  Eigen::MatrixXd h(examples, units);
  Eigen::MatrixXd dx(examples, inputs);
  Eigen::MatrixXd da = 0 * a;
  Eigen::VectorXd dy = 0 * y;
  for (Eigen::Index b = 0; b < x.rows(); ++b) {
    const Eigen::MatrixXd mask =
        reference_mask(units, inputs, 0.7, key_of(9, 4, b)).template cast<double>();
    const Eigen::VectorXd bias_mask =
        reference_mask(units, 0.7, key_of(9, 5, b)).template cast<double>();
    h.row(b) =
        (a.cwiseProduct(mask) * x.row(b).transpose() + y.cwiseProduct(bias_mask)).array().tanh();
    const Eigen::VectorXd d = loss_gradient.row(b).array() * (1 - h.row(b).array().square());
    dx.row(b) = a.cwiseProduct(mask).transpose() * d;
    da += mask.cwiseProduct(d * x.row(b));
    dy += bias_mask.cwiseProduct(d);
  }

  nn::dropconnect<T> layer(vx::to_device(a.cast<T>()), vx::to_device(y.cast<T>()), 0.7);
  vx::key_sequence keys({.seed = 9, .draw = 4});
  auto X = vx::to_device(x.cast<T>());
  CHECK(distance(vx::to_eigen(layer.forward(X, keys)), h) < tolerance);
  vx::copy((0 * x).cast<T>(), X);  // The caller may load the next batch at once.
  keys.next();
  layer.backward(vx::to_device(loss_gradient.cast<T>()));
  CHECK(distance(vx::to_eigen(layer.input_gradient()), dx) < tolerance);
  CHECK(distance(vx::to_eigen(layer.weight_gradient()), da) < tolerance);
  CHECK(distance(vx::to_eigen(layer.bias_gradient()), dy) < tolerance);
  const vx::counters cost = cost_of([&] { layer.update(0.125); });
  CHECK(cost.launches == 2);
  CHECK(cost.allocations == 0);
  CHECK(distance(vx::to_eigen(layer.weights()), a - 0.125 * da) < tolerance);
  CHECK(distance(vx::to_eigen(layer.bias()), y - 0.125 * dy) < tolerance);
}

TEST_CASE("masks differ by example and by step, and take no memory", "[nn]") {
  // With inputs of 2^j and weights of 1, an output spells out its row of the mask.
  Eigen::MatrixXd x(8, 48);
  for (int column = 0; column < 48; ++column) x.col(column).setConstant(std::ldexp(1.0, column));
  const auto X = vx::to_device(x);
  nn::dropconnect<double, nn::identity> layer(vx::to_device(Eigen::MatrixXd::Ones(6, 48)),
                                              vx::to_device(Eigen::VectorXd::Zero(6)), 0.5);
  vx::key_sequence keys({});
  std::set<double> mask_rows;
  for (int step = 0; step < 3; ++step) {
    const vx::counters cost = cost_of([&] {
      const Eigen::MatrixXd outputs = vx::to_eigen(layer.forward(X, keys));
      mask_rows.insert(outputs.reshaped().begin(), outputs.reshaped().end());
    });
    if (step > 0) CHECK(cost.allocations + new_kernels(cost) == 0);
  }
  CHECK(mask_rows.size() == std::size_t{3} * 8 * 6);
  CHECK(cost_of([&] { layer.forward(project(X, range(0, 3), range(0, 48)), keys); }).allocations ==
        0);
}

TEST_CASE("two stacked layers agree with finite differences", "[nn]") {
  const nn::activation softplus{[](auto u) { return element_log(1 + element_exp(u)); },
                                [](auto u, auto /*h*/) { return 1 / (1 + element_exp(-u)); }};
  // The weights and biases of both layers, then the inputs.
  std::vector<Eigen::MatrixXd> point{random_matrix<double>(5, 4, 1), random_matrix<double>(5, 1, 2),
                                     random_matrix<double>(3, 5, 3), random_matrix<double>(3, 1, 4),
                                     random_matrix<double>(6, 4, 5)};
  const Eigen::MatrixXd labels = Eigen::MatrixXd::Identity(3, 3).replicate(2, 1);
  std::vector<Eigen::MatrixXd> gradients;
  const auto loss = [&] {
    nn::dropconnect first(vx::to_device(point[0]), vx::to_device(point[1].col(0)), 0.6, softplus);
    nn::dropconnect<double, nn::sigmoid> second(vx::to_device(point[2]),
                                                vx::to_device(point[3].col(0)), 0.8);
    vx::key_sequence keys({.seed = 3});
    const vx::random_key between = keys.next();
    const auto hidden = nn::dropout(first.forward(vx::to_device(point[4]), keys), 0.75, between);
    const auto probabilities = nn::softmax(second.forward(hidden, keys));
    if (gradients.empty()) {
      second.backward(probabilities - vx::to_device(labels));
      first.backward(nn::dropout(second.input_gradient(), 0.75, between));
      gradients = {vx::to_eigen(first.weight_gradient()), vx::to_eigen(first.bias_gradient()),
                   vx::to_eigen(second.weight_gradient()), vx::to_eigen(second.bias_gradient()),
                   vx::to_eigen(first.input_gradient())};
    }
    return -(labels.array() * vx::to_eigen(probabilities).array().log()).sum();
  };
  loss();

  constexpr double step = 1e-5;
  for (std::size_t part = 0; part < point.size(); ++part) {
    Eigen::MatrixXd slopes = point[part];
    for (Eigen::Index entry = 0; entry < slopes.size(); ++entry) {
      double& varied = point[part](entry);
      const double centre = std::exchange(varied, varied + step);
      const double above = loss();
      varied = centre - step;
      slopes(entry) = (above - loss()) / (2 * step);
      varied = centre;
    }
    CAPTURE(part);
    CHECK(slopes.cwiseAbs().maxCoeff() > 1e-3);
    CHECK(distance(gradients[part], slopes) < 1e-8);
  }
}

TEST_CASE("inference matches the moments of the masked sums", "[nn][forms]") {
  const Eigen::MatrixXd a = random_matrix<double>(9, 40, 1) / 2;
  const Eigen::VectorXd y = random_vector<double>(9, 2);
  const Eigen::MatrixXd x = random_matrix<double>(5, 40, 3);
  const double p = 0.3;
  const Eigen::ArrayXXd mean = p * ((x * a.transpose()).rowwise() + y.transpose());
  const Eigen::ArrayXXd variance =
      p * (1 - p) *
      ((x.cwiseAbs2() * a.cwiseAbs2().transpose()).rowwise() + y.cwiseAbs2().transpose());
  const auto A = vx::to_device(a);
  const auto Y = vx::to_device(y);
  const auto X = vx::to_device(x);

  nn::dropconnect squares(
      A, Y, p, nn::activation{[](auto u) { return u * u; }, [](auto u, auto) { return 2 * u; }});
  CHECK(distance(vx::to_eigen(squares.infer(X)), mean.square() + variance) < 1e-12);

  Eigen::ArrayXXd integral = 0 * mean;
  for (int step = -800; step <= 800; ++step) {
    const double z = step / 100.0;
    integral += (mean + variance.sqrt() * z).tanh() * std::exp(-z * z / 2) /
                std::sqrt(2 * std::numbers::pi) / 100;
  }
  nn::dropconnect<double> layer(A, Y, p);
  CHECK(distance(vx::to_eigen(layer.infer(X)), integral) < 3e-3);
  CHECK(distance(vx::to_eigen(layer.infer(X, 1)), mean.tanh()) < 1e-14);
  CHECK(distance(integral, mean.tanh()) > 0.05);
  CHECK(vx::explain(layer.infer(X)).launches == 2);
}

TEST_CASE("keeping everything or nothing is exact", "[nn]") {
  const auto x = vx::to_device(Eigen::MatrixXf::Constant(2, 3, 2));
  const auto y = device_vector({1.F, -20.F});
  vx::key_sequence keys({});
  nn::dropconnect<float, nn::relu> dense(vx::to_device(Eigen::MatrixXf::Ones(2, 3)), y, 1);
  const Eigen::MatrixXf expected = Eigen::RowVector2f(7, 0).replicate(2, 1);
  CHECK(identical(vx::to_eigen(dense.forward(x, keys)), expected));
  CHECK(identical(vx::to_eigen(dense.infer(x)), expected));
  dense.backward(vx::to_device(Eigen::MatrixXf::Ones(2, 2)));
  CHECK(entries_of(dense.bias_gradient()) == std::vector{2.F, 0.F});

  nn::dropconnect<float, nn::relu> dropped(vx::to_device(Eigen::MatrixXf::Constant(2, 3, infinity)),
                                           y, 0);
  CHECK(identical(vx::to_eigen(dropped.forward(x, keys)), 0 * expected));
  CHECK(identical(vx::to_eigen(dropped.infer(x)), 0 * expected));
  CHECK(vx::to_eigen(dropped.forward(viennacl::matrix<float>(0, 3), keys)).rows() == 0);
}

TEST_CASE("a layer refuses bad shapes and calls out of order", "[nn]") {
  const auto A = vx::to_device(Eigen::MatrixXf::Ones(2, 3));
  const auto y = device_vector({1.F, 2.F});
  CHECK_THROWS_WITH(nn::dropconnect<float>(A, y, 2), mentions("dropconnect:") && mentions("not 2"));
  CHECK_THROWS_AS(nn::dropconnect<float>(A, device_vector({1.F}), 0.5), vx::shape_error);
  nn::dropconnect<float> layer(A, y, 0.5);
  vx::key_sequence keys({});
  const auto gradient = vx::to_device(Eigen::MatrixXf::Ones(2, 2));
  CHECK_THROWS_WITH(layer.forward(gradient, keys),
                    mentions("a row of 3 inputs per example, not a 2 x 2 matrix"));
  CHECK_THROWS_WITH(layer.backward(gradient), mentions("call forward() first"));
  layer.forward(A, keys);
  CHECK_THROWS_WITH(layer.update(1), mentions("call backward() first"));
  CHECK_THROWS_AS(layer.backward(A), vx::shape_error);
  layer.backward(gradient);
  layer.update(1);
  CHECK_THROWS_AS(layer.input_gradient(), vx::argument_error);
  CHECK_THROWS_AS(layer.infer(A, 0), vx::argument_error);
}

TEST_CASE("dropout scales what it keeps", "[nn][forms]") {
  const Eigen::MatrixXf x = random_matrix<float>(20, 150, 1);
  const host_mask mask = reference_mask(20, 150, 0.25, {.seed = 5});
  const auto X = vx::to_device(mask.select(x, not_a_number));
  CHECK(identical(vx::to_eigen(nn::dropout(X, 0.25, {.seed = 5})), mask.select(4 * x, 0)));
  CHECK(identical(vx::to_eigen(nn::dropout(X, 0, {})), 0 * x));
  CHECK(identical(vx::to_eigen(nn::dropout(vx::to_device(x.col(0)), 1, {})), x.col(0)));
  CHECK_THROWS_WITH(nn::dropout(X, -0.5, {}), mentions("dropout:") && mentions("-0.5"));
}

TEST_CASE("softmax survives large scores and passes NaN on", "[nn][forms]") {
  const auto scores =
      vx::to_device((Eigen::MatrixXf(3, 2) << 1000, 1000, -500, -900, 1, not_a_number).finished());
  const Eigen::MatrixXf probabilities = vx::to_eigen(nn::softmax(scores));
  CHECK(identical(probabilities.topRows(2), (Eigen::Matrix2f() << 0.5, 0.5, 1, 0).finished()));
  CHECK(probabilities.row(2).array().isNaN().all());
}

TEST_CASE("a layer's results that are kept stay right or throw", "[nn]") {
  const auto filled = [](Eigen::Index rows, float value) {
    return vx::to_device(Eigen::MatrixXf::Constant(rows, 2, value));
  };
  const auto first = [](const auto& matrix) { return vx::to_eigen(matrix)(0, 0); };
  nn::dropconnect<float, nn::identity> layer(filled(2, 1), device_vector({0.F, 0.F}), 1);
  vx::key_sequence keys({.seed = 1});
  const auto ones = filled(1, 1);

  const auto doubled = vx::lazy(layer.forward(ones, keys)) * 2;
  const auto output = layer.forward(ones, keys);
  CHECK_THROWS_AS(first(doubled), vx::argument_error);
  layer.backward(ones);
  const auto gradient = layer.weight_gradient();
  CHECK(first(layer.forward(filled(1, 5), keys)) == 10);
  CHECK(first(output) == 2);
  CHECK_THROWS_AS(first(gradient), vx::argument_error);

  layer.backward(ones);
  const auto by_inputs = layer.input_gradient();
  const auto by_weights = layer.weight_gradient();
  CHECK(first(by_inputs) == 2);
  SECTION("update") { layer.update(1); }
  SECTION("an optimiser of one's own") {
    layer.weights() -= layer.weight_gradient();
    CHECK(first(layer.input_gradient()) == 2);
  }
  CHECK(first(layer.weights()) == -4);
  CHECK(first(by_weights) == 5);
  CHECK_THROWS_AS(first(by_inputs), vx::argument_error);
}
