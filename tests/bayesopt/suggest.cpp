#include "bayesopt/problems.hpp"
#include "viennacl_ext/bayesopt/likelihood.hpp"

namespace {

/// Its minimum on the unit cube is -3.32237.
double hartmann(const VectorXd& x) {
  static const MatrixXd steepness{{10, 3, 17, 3.5, 1.7, 8},
                                  {0.05, 10, 17, 0.1, 8, 14},
                                  {3, 3.5, 1.7, 10, 17, 8},
                                  {17, 8, 0.05, 10, 0.1, 14}};
  static const MatrixXd centres{{1312, 1696, 5569, 124, 8283, 5886},
                                {2329, 4135, 8307, 3736, 1004, 9991},
                                {2348, 1451, 3522, 2883, 3047, 6650},
                                {4047, 8828, 8732, 5743, 1091, 381}};
  double sum = 0;
  for (int well = 0; well < 4; ++well) {
    double exponent = 0;
    for (int c = 0; c < 6; ++c) {
      exponent -= steepness(well, c) * std::pow(x[c] - centres(well, c) / 1e4, 2);
    }
    sum -= std::array{1.0, 1.2, 3.0, 3.2}[static_cast<std::size_t>(well)] * std::exp(exponent);
  }
  return sum;
}

double least_separation(const MatrixXd& points) {
  double least = HUGE_VAL;
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    for (Eigen::Index j = 0; j < i; ++j) {
      least = std::min(least, distance(points.row(i), points.row(j)));
    }
  }
  return least;
}

/// A bowl with its bottom at (0.3, 0.6).
struct bowl {
  MatrixXd inputs = in_unit_cube(15, 2, 1);
  VectorXd values = (inputs.col(0).array() - 0.3).square() + (inputs.col(1).array() - 0.6).square();
  bo::suggest_options options{.bounds = {{0, 1}, {0, 1}}};
};

}  // namespace

TEST_CASE("suggest beats random search on noisy Hartmann-6 with pending points",
          "[bayesopt][repetitive]") {
  constexpr Eigen::Index initial = 16, q = 2, lag = 2, budget = 70;
  constexpr std::uint64_t seeds = 5;
  double ours = 0, by_chance = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const MatrixXd random_points = in_unit_cube(budget, 6, seed);
    const bo::table noise = bo::host_normals({budget, seed, bo::generator::philox}, 1);
    // Each is judged by the true value at the point that looked best.
    const auto observed = [&](const MatrixXd& points) {
      VectorXd values = 0.1 * as_eigen(noise).topRows(points.rows());
      for (Eigen::Index t = 0; t < points.rows(); ++t) values[t] += hartmann(points.row(t));
      return values;
    };
    const auto regret = [&](const MatrixXd& points) {
      Eigen::Index lowest = 0;
      observed(points).minCoeff(&lowest);
      return (hartmann(points.row(lowest)) + 3.32237) / seeds;
    };
    MatrixXd points = random_points;
    for (Eigen::Index started = initial; started < budget; started += q) {
      const MatrixXd done = points.topRows(started - lag);
      points.middleRows(started, q) =
          bo::suggest(done, observed(done), points.middleRows(started - lag, lag),
                      {.bounds = std::vector(6, bo::interval{0, 1}),
                       .q = q,
                       .seed = seed * budget + std::uint64_t(started)})
              .points;
    }
    ours += regret(points);
    by_chance += regret(random_points);
  }
  CAPTURE(ours, by_chance);
  CHECK(ours < by_chance / 2);
}

TEST_CASE("suggest finds a bowl's bottom, and reports in the table's units",
          "[bayesopt][no-fp64]") {
  bowl data;
  const bo::suggestion low = bo::suggest(data.inputs, data.values, data.options);
  CHECK(distance(low.points, MatrixXd{{0.3, 0.6}}) < 0.03);
  CHECK(low.goal == bo::goal::minimize);

  const VectorXd values = 5e6 - 1000 * data.values.array();
  const MatrixXd scaled = (data.inputs * Eigen::Vector2d(1e-3, 500).asDiagonal()).array() - 7;
  const MatrixXd inputs = scaled.cast<float>().cast<double>();  // as the process below sees them
  const bo::suggestion high = bo::suggest(
      inputs, values, {.bounds = {{-7, -6.999}, {-7, 493}}, .goal = bo::goal::maximize});
  CHECK(high.goal == bo::goal::maximize);
  CHECK(high.points(0, 1) == Approx(500 * low.points(0, 1) - 7).margin(2));
  CHECK(high.expected_improvement == Approx(1000 * low.expected_improvement).epsilon(0.02));
  CHECK(high.best == Approx(values.maxCoeff()).margin(1));

  // The reported hyperparameters give the reported prediction.
  const bo::prediction again =
      bo::gaussian_process<float>(inputs, values, high.prior).predict(high.points);
  CHECK(high.predictions[0].mean == Approx(again.mean).epsilon(0).margin(1e-3));
  CHECK(high.predictions[0].deviation == Approx(again.deviation).epsilon(1e-4));
}

TEST_CASE("suggestions keep to the bounds, and away from pending points and each other",
          "[bayesopt]") {
  bowl data;
  // On the slope, the corner is so clearly best that nothing can add to it.
  if (GENERATE(false, true)) data.values = data.inputs.rowwise().sum();
  data.options.bounds = {{0.1, 0.7}, {0.2, 1}};
  const MatrixXd pending = bo::suggest(data.inputs, data.values, data.options).points;
  data.options.q = 3;
  const MatrixXd points = bo::suggest(data.inputs, data.values, pending, data.options).points;
  CAPTURE(pending, points);
  MatrixXd all(4, 2);
  all << pending, points;
  CHECK(least_separation(all) > 1e-3);
  CHECK((all.col(0).minCoeff() >= 0.1 && all.col(0).maxCoeff() <= 0.7 &&
         all.col(1).minCoeff() >= 0.2));
  CHECK(identical(points, bo::suggest(data.inputs, data.values, pending, data.options).points));
}

TEST_CASE("suggest keeps given hyperparameters, and copes with little data",
          "[bayesopt][forms][large][climb]") {
  bowl data;
  data.options = {.bounds = {{0, 2}, {0, 1}}, .q = 3, .samples = 16, .starts = 1, .steps = 2};
  data.options.known = {bo::covariance_kernel::squared_exponential, 3, 0, {0.5}};
  const bo::suggestion next =
      bo::suggest(data.inputs.topRows(2), VectorXd::Constant(2, 7), data.options);
  CHECK(next.prior.signal_variance == Approx(3));
  CHECK(next.prior.noise_variances == std::vector{0.0});
  CHECK(next.prior.length_scales == std::vector{0.5, 0.5});
  CHECK((next.points.allFinite() && next.expected_improvement > 0));
}

TEST_CASE("the likelihood finds the noise and which dimensions matter", "[bayesopt]") {
  const MatrixXd inputs = in_unit_cube(150, 3, 1);
  const VectorXd noise = as_eigen(bo::host_normals({150, 1, bo::generator::philox}, 1));
  const VectorXd values =
      (12 * inputs.col(0)).array().sin() + (3 * inputs.col(1)).array().cos() + 0.1 * noise.array();
  const bo::hyperparameters fitted =
      bo::fit_hyperparameters(bo::table_of(inputs), bo::table_of(values), {}, 1e-10);
  CHECK(std::sqrt(fitted.noise_variances[0]) == Approx(0.1).epsilon(0.2));
  CHECK(fitted.length_scales[1] > 2 * fitted.length_scales[0]);
  CHECK(fitted.length_scales[2] > 5 * fitted.length_scales[1]);
}

TEST_CASE("bad input to suggest is an error that names it", "[bayesopt]") {
  const bowl data;
  const auto with = [&](const bo::suggest_options& options) {
    return bo::suggest(data.inputs, data.values, options);
  };
  CHECK_THROWS_WITH(with({.bounds = {{0, 1}, {2, 1}}}), mentions("2:1 are reversed"));
  CHECK_THROWS_WITH(with({.bounds = {{0, 1}, {0, not_a_number}}}), mentions("not finite"));
  CHECK_THROWS_WITH(with({.bounds = {{0, 1}}}), mentions("bounds for 1 dimensions"));
  CHECK_THROWS_WITH(with({.bounds = data.options.bounds, .q = 0}), mentions("q is 0"));
  CHECK_THROWS_WITH(bo::suggest(data.inputs, data.values * not_a_number, data.options),
                    mentions("suggest: the value at (0, 0)"));
  CHECK_THROWS_WITH(bo::suggest(data.inputs, data.values, MatrixXd::Zero(1, 3), data.options),
                    mentions("pending points have 3"));
  CHECK_THROWS_WITH(bo::suggest(MatrixXd::Zero(15, 2), data.values,
                                {.bounds = data.options.bounds, .known = {.noise_variance = 0}}),
                    mentions("one point has the values"));
  CHECK_THROWS_WITH(bo::suggest(MatrixXd(0, 2), VectorXd(), data.options),
                    mentions("at least one"));
}
