#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include "support/asset.hpp"

namespace {

/// Tails over many decades, with ties, zeros and ones.
template <class T>
Eigen::MatrixX<T> random_tails(std::size_t rows, std::size_t columns) {
  return random_matrix<T>(rows, columns, 3).unaryExpr([](T x) -> T {
    return x > T{0.7F}     ? 1
           : x > T{0.6F}   ? T{0.25}
           : x < T{-0.99F} ? 0
                           : std::pow(std::abs(x), T{6});
  });
}

const asset::filter even_filter{.length = 4, .width = 1, .n_largest = 2};

}  // namespace

TEST_CASE("intersections count the neurons that fire in both bins", "[asset]") {
  const asset::bin_grid grid({0, 0.3}, 0.1);
  const asset::binned_trains binned({{0.15, 0.05, 0.06}, {0.1 - 1e-12, 0.3}, {}, {0.0, 0.19}},
                                    grid);
  const auto X = binned.mask();
  CHECK(identical(vx::to_eigen(asset::intersection(X, X)),
                  Eigen::Matrix3<long>{{2, 2, 0}, {2, 3, 0}, {0, 0, 0}}));
  const auto counts = binned.counts();
  CHECK(vx::to_eigen(asset::intersection(counts, counts))(0, 0) == 5);
  CHECK(
      identical(vx::to_eigen(asset::normalised_intersection<asset::normalisation::set_union>(X, X)),
                Eigen::Matrix3d{{1, 2. / 3, 0}, {2. / 3, 1, 0}, {0, 0, 0}}));
}

TEST_CASE("rates are estimated with an even kernel, or sampled", "[asset][forms]") {
  const asset::bin_grid grid({0, 0.6}, 0.1);
  const auto X = asset::binned_trains({{0.05, 0.15, 0.45}}, grid).mask();
  CHECK(distance(vx::to_eigen(asset::estimated_rates(X, grid, 0.2)),
                 Eigen::RowVectorXd{{10, 10, 5, 0, 5, 5}}) < 1e-14);
  CHECK_AGREES(asset::estimated_rates(X, grid, 0.6));
  CHECK(asset::kernel_bins(asset::bin_grid({0, 1}, 0.003), 0.15) == 50);
  CHECK_THROWS_AS(asset::estimated_rates(X, grid, 0.05), vx::argument_error);
  CHECK(asset::sampled_rates({{1, 2, 3}}, -0.1, 0.3, grid) == asset::rate_rows{{1, 1, 2, 2, 2, 3}});
  CHECK_THROWS_AS(asset::sampled_rates({{1, 2}}, -0.1, 0.3, grid), vx::shape_error);
}

TEMPLATE_TEST_CASE("Poisson tails keep their relative accuracy", "[asset][forms]", float, double) {
  const Eigen::VectorXi counts{{0, 1, 2, 7, 15, 16, 17, 40, 300, 5000}};
  const Eigen::VectorX<TestType> means = Eigen::VectorXd{
      {0, 1e-9, 0.02, 1, 6.5, 15.5, 17, 44, 290, 900, 4900, 5100,
       1e30}}.cast<TestType>();
  const auto device_counts = vx::to_device(counts);
  const auto device_means = vx::to_device(means);
  const auto tails = asset::poisson_tail(vx::as_column(device_counts), vx::as_row(device_means));
  Eigen::MatrixXd expected(counts.size(), means.size());
  for (Eigen::Index at = 0; at < expected.size(); ++at) {
    const int count = counts[at % counts.size()];
    const long double mean = means[at / counts.size()];
    expected(at) = count == 0 ? 1
                   : mean < 1e-8 && count > 100
                       ? 0
                       : static_cast<double>(boost::math::gamma_p(count, mean));
  }
  CHECK(relative_error(vx::to_eigen(tails), expected, asset::least_tail<TestType>) <
        asset::plain::tail_accuracy<TestType>);
  CHECK_AGREES(tails);
}

TEST_CASE("an expected overlap takes probabilities alone", "[asset][forms]") {
  Eigen::MatrixXd entries = Eigen::MatrixXd::Constant(9, 7, 0.5);
  entries(8, 5) = 15;
  const auto rates = vx::to_device(entries);
  const auto p = vx::project(rates, viennacl::range(0, 9), viennacl::range(0, 5));
  CHECK(identical(vx::to_eigen(asset::expected_overlap(p, p)),
                  Eigen::MatrixXd::Constant(5, 5, 2.25)));
  CHECK_THROWS_WITH(vx::to_eigen(asset::expected_overlap(rates, p)),
                    Catch::Contains("row 8, column 5"));
}

TEST_CASE("Poisson-binomial tails are binomial for equal neurons", "[asset][forms]") {
  const auto p = vx::to_device(Eigen::MatrixXd::Constant(40, 3, 0.2));
  const auto q = vx::to_device(Eigen::MatrixXd::Constant(40, 11, 0.1));
  const Eigen::MatrixXi counts = Eigen::VectorXi::LinSpaced(33, 0, 32).reshaped(3, 11);
  auto I = vx::to_device(counts);
  const Eigen::MatrixXd expected =
      counts.unaryExpr([](int k) { return k == 0 ? 1 : boost::math::ibeta(k, 41 - k, 0.2 * 0.1); });
  CHECK(relative_error(vx::to_eigen(asset::poisson_binomial_tail(I, p, q)), expected) < 1e-12);

  const auto unequal = vx::to_device(random_tails<double>(40, 11));
  CHECK_AGREES(asset::poisson_binomial_tail(I, p, unequal));
  CHECK_THROWS_AS(asset::poisson_binomial_tail(I, q, p), vx::shape_error);
}

TEST_CASE("the joint tail has its closed forms", "[asset][forms]") {
  const Eigen::MatrixXd tails{
      {0, 0.3, 0.4}, {1, 1, 1}, {0.01, 0.01, 0.01}, {1e-70, 1e-70, 1e-70}, {1, 0.02, 1}};
  const auto rows = vx::to_device(tails);
  const Eigen::VectorXd expected{
      {0, 1, boost::math::ibeta(3, 63, 0.01), 43680e-210, 1 - std::pow(0.98, 65)}};
  CHECK(relative_error(vx::to_eigen(asset::row_joint_tail(rows, 65)), expected) < 1e-13);
  CHECK_AGREES(asset::row_joint_tail(rows, 65));
}

TEST_CASE("the filter agrees with Eigen in any order, and composes", "[asset][forms]") {
  const auto Q = vx::to_device(random_tails<double>(21, 19));
  CHECK_AGREES(asset::joint_tail(Q, even_filter));
  CHECK_AGREES(asset::joint_tail(Q, even_filter, {.symmetric = true, .first_row = 2}));
  CHECK_AGREES(asset::joint_tail(Q, even_filter, {.ceiling = 0.25}));
  CHECK_AGREES(asset::neighbour(vx::trans(Q), even_filter, 1));

  const auto kept = vx::lazy(Q) < 0.01 && asset::joint_tail(Q, even_filter) < 1e-3;
  const vx::explanation plan = vx::explain(kept);
  CHECK(plan.launches == 1);
  CHECK(plan.temporaries == 0);
  CHECK(vx::to_eigen(kept).count() > 0);
  CHECK_AGREES(kept);
  CHECK(new_kernels(cost_of([&] { vx::to_eigen(asset::joint_tail(Q, {4, 1, 2, 0.1})); })) == 0);
}

TEST_CASE("the filter takes expressions, and may overwrite its operand", "[asset]") {
  auto Q = vx::to_device(random_tails<double>(21, 19));
  CHECK_AGREES(asset::joint_tail(vx::lazy(Q) * 0.5, even_filter));
  const Eigen::MatrixXd expected = vx::to_eigen(asset::joint_tail(Q, even_filter));
  Q = asset::joint_tail(Q, even_filter);
  CHECK(identical(vx::to_eigen(Q), expected));
}

TEST_CASE("a large filter is accurate in float, and a larger one is refused", "[asset]") {
  const auto Q = vx::to_device(random_tails<float>(30, 37).array().pow(0.3F).matrix());
  CHECK_AGREES(asset::joint_tail(Q, {21, 7, 10}));
  CHECK_THROWS_WITH(asset::joint_tail(Q, {21, 7, 20}), Catch::Contains("use double"));
}

TEST_CASE("a tail that is no probability is an error that names it", "[asset][forms]") {
  Eigen::MatrixXd tails = random_tails<double>(21, 19);
  const auto joint_with = [&](double tail) {
    tails(20, 7) = tail;
    return vx::to_eigen(asset::joint_tail(vx::to_device(tails), even_filter));
  };
  CHECK(identical(joint_with(1 + 1e-6), joint_with(1)));
  for (const double wrong : {double{not_a_number}, -1e-4, 1.001}) {
    CHECK_THROWS_WITH(joint_with(wrong), Catch::Contains("row 20, column 7"));
  }
  const auto Q = vx::to_device(tails);
  CHECK_THROWS_AS(asset::joint_tail(Q, {20, 1, 1}), vx::shape_error);
  CHECK_THROWS_AS(asset::joint_tail(Q, {4, 4, 1}), vx::argument_error);
  CHECK_THROWS_AS(asset::joint_tail(Q, {4, 1, 11}), vx::argument_error);
}
