#include <bit>
#include <numbers>

#include <boost/random/sobol.hpp>

#include "bayesopt/problems.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace {

/// The largest error of the gradient of `improvement_at(candidates)`, beside its largest entry.
/// The set and all its neighbours go in one batch, and so use the same samples.
double gradient_error(const MatrixXd& set, Eigen::Index coordinates, auto improvement_at) {
  constexpr double step = 1e-7;
  const Eigen::Index spacing = set.cols() / coordinates;
  MatrixXd batch = set.replicate(1 + 2 * coordinates, 1);
  for (Eigen::Index c = 0; c < coordinates; ++c) {
    batch(1 + 2 * c, c * spacing) += step;
    batch(2 + 2 * c, c * spacing) -= step;
  }
  const bo::estimates<> result = improvement_at(batch);
  const VectorXd values = vx::to_eigen(result.value);
  const MatrixXd gradient = vx::to_eigen(result.gradient);
  VectorXd found(coordinates), differences(coordinates);
  for (Eigen::Index c = 0; c < coordinates; ++c) {
    found[c] = gradient(0, c * spacing);
    differences[c] = (values[1 + 2 * c] - values[2 + 2 * c]) / (2 * step);
  }
  return distance(found, differences) / differences.cwiseAbs().maxCoeff();
}

template <class T>
void check_normals(const bo::sampling& draws) {
  CHECK_AGREES(bo::normal_table<T>(draws, 5).matrix(), as_eigen(bo::host_normals(draws, 5)),
               vx::tolerance{0, bo::quantile_error(vx::codegen::element_type_of<T>())});
}

/// Independent standard normal points.
bo::posterior<double> standard_sets(Eigen::Index sets, Eigen::Index m) {
  return {MatrixXd::Zero(sets, m), MatrixXd::Identity(m, m).reshaped(1, m * m).replicate(sets, 1)};
}

}  // namespace

TEST_CASE("expected improvement under a process agrees with Eigen", "[bayesopt][forms][limits]") {
  // One set makes its normals as it goes, and several share theirs.
  const auto [sets, samples, kernel] =
      GENERATE(table<std::size_t, std::size_t, bo::covariance_kernel>(
          {{1, 1203, bo::covariance_kernel::matern52},
           {4, 77, bo::covariance_kernel::squared_exponential}}));
  const study<> data(3, kernel);
  const viennacl::matrix<double> candidates = vx::to_device(in_unit_cube(sets, 6, 3));
  check_against_host(
      expected_improvement(data.process.at(candidates, data.pending), data.best, {samples, 5}));
}

TEST_CASE("the log form agrees with Eigen, and leads where no sample improves",
          "[bayesopt][forms][large]") {
  const study<> data;
  const auto sets = data.process.at(in_unit_cube(4, 6, 3), data.pending);
  check_against_host(log_expected_improvement(sets, data.best, {50}));
  check_against_host(log_expected_improvement(sets, data.best, {50}, {0.05, 0.3}));

  CHECK(vx::to_eigen(expected_improvement(sets, -20, {50}).gradient()).isZero(0));
  const auto hopeless = log_expected_improvement(sets, -20, {50});
  check_against_host(hopeless);
  CHECK(vx::to_eigen(hopeless.gradient()).cwiseAbs().minCoeff() > 0);
}

TEST_CASE("the log form is close to the logarithm of the plain one", "[bayesopt]") {
  const study<> data;
  const auto sets = data.process.at(in_unit_cube(4, 6, 3), data.pending);
  const VectorXd plain = vx::to_eigen(expected_improvement(sets, data.best)).array().log();
  CHECK(distance(vx::to_eigen(log_expected_improvement(sets, data.best)), plain) <
        0.01 * std::log(3));
}

TEST_CASE("gradients match finite differences on fixed samples", "[bayesopt]") {
  const study<> data(
      3, GENERATE(bo::covariance_kernel::matern52, bo::covariance_kernel::squared_exponential));
  const MatrixXd set = in_unit_cube(1, 6, 4);
  const auto at = [&](const MatrixXd& batch) { return data.process.at(batch, data.pending); };
  CHECK(gradient_error(set, 6, [&](const MatrixXd& batch) {
          return expected_improvement(at(batch), data.best);
        }) < 1e-6);
  for (const double best : {data.best, -8.0}) {
    CHECK(gradient_error(set, 6, [&](const MatrixXd& batch) {
            return log_expected_improvement(at(batch), best);
          }) < 1e-6);
    CHECK(gradient_error(set.leftCols(3), 3, [&](const MatrixXd& batch) {
            return exact_log_expected_improvement(data.process.at(batch), best);
          }) < 1e-6);
  }
}

TEST_CASE("64 points in 50 dimensions", "[bayesopt][forms][large][limits]") {
  const study<> data(50);
  const MatrixXd set = in_unit_cube(1, std::size_t{60} * 50, 5);
  const MatrixXd pending = in_unit_cube(4, 50, 6);
  const auto improvement_at = [&](const MatrixXd& batch) {
    return expected_improvement(data.process.at(batch, pending), data.best, {300});
  };
  CHECK(gradient_error(set, 12, improvement_at) < 1e-5);
  CHECK_AGREES(improvement_at(set).gradient());
}

TEST_CASE("sets too large for registers take the caller's normals, or Philox's",
          "[bayesopt][forms]") {
  const study<> data(1);
  const auto sets = data.process.at(in_unit_cube(1, 2, 5), in_unit_cube(11, 1, 6) * 30);
  const bo::sampling draws{141, 7, bo::generator::philox};
  const auto generated = log_expected_improvement(sets, data.best, draws);
  check_against_host(generated);
  CHECK(identical(
      vx::to_eigen(generated.gradient()),
      vx::to_eigen(
          log_expected_improvement(sets, data.best, bo::normal_table(draws, 13)).gradient())));
}

TEST_CASE("the caller's mean and factor, as containers, views or expressions",
          "[bayesopt][forms]") {
  const auto means = vx::to_device<column_major>(random_matrix<double>(4, 3, 1));
  const auto factors = vx::to_device(random_matrix<double>(5, 20, 2));
  const bo::posterior<double> sets(means, vx::project(factors, range(1, 5), slice(1, 2, 9)), 2,
                                   vx::lazy(vx::to_device(random_matrix<double>(4, 4, 3))) * 2,
                                   random_matrix<double>(4, 36, 4));
  check_against_host(expected_improvement(sets, 0.1, {99}));
  const MatrixXd normals = random_matrix<double>(21, 3, 5);
  check_against_host(expected_improvement(sets, 0.1, vx::to_device<column_major>(normals)));
}

TEST_CASE("a sample that is worked out by hand, with a tie and a pending winner", "[bayesopt]") {
  const bo::posterior<double> sets(MatrixXd{{1, 2, 3}}, MatrixXd{{1, 9, 9, 0, 2, 9, 1, 1, 1}}, 1,
                                   MatrixXd{{10}}, MatrixXd{{1, 9, 9, 2, 3, 9, 4, 5, 6}});
  // The gains are (2, 2, 1), (-1, 1, 4) and (-1, -3, -4).
  const bo::estimates<> result =
      expected_improvement(sets, 2, MatrixXd{{-1, -1, 0}, {2, -0.5, -6.5}, {2, 1.5, -0.5}});
  CHECK(vx::to_eigen(result.value)[0] == 2);
  CHECK(vx::to_eigen(result.standard_error)[0] == Approx(2 / std::sqrt(3)));
  CHECK(vx::to_eigen(result.gradient)(0, 0) == Approx(-((10 - 1) + (8 - 2.5 - 39)) / 3));
}

TEST_CASE("exactly N samples are used, whatever the batch", "[bayesopt][forms][large]") {
  const bo::sampling draws{GENERATE(1U, 7U, 129U, 5003U), 9,
                           GENERATE(bo::generator::sobol, bo::generator::philox)};
  const MatrixXd normals = as_eigen(bo::host_normals({6000, draws.seed, draws.generator}, 3));
  const double expected =
      (1 - normals.topRows(static_cast<Eigen::Index>(draws.samples)).rowwise().minCoeff().array())
          .max(0)
          .mean();
  for (const Eigen::Index sets : {1, 5}) {
    const VectorXd values = vx::to_eigen(expected_improvement(standard_sets(sets, 3), 1, draws));
    CHECK(distance(values, VectorXd::Constant(sets, expected)) < 1e-10);
  }
}

TEST_CASE("a work-group limit changes no more than the rounding", "[bayesopt][forms][large]") {
  const auto sets = standard_sets(1, 3);
  const VectorXd unlimited = vx::to_eigen(expected_improvement(sets, 1, {5003}));
  const vx::work_group_limit limit(GENERATE(4U, 8U));
  CHECK(distance(vx::to_eigen(expected_improvement(sets, 1, {5003})), unlimited) < 1e-14);
}

TEST_CASE("the generated normals are the exact quantiles of their uniform numbers",
          "[bayesopt][forms]") {
  check_normals<double>({300, 1});
  check_normals<double>({300, 1, bo::generator::philox});
}

TEST_CASE("each scramble is of Sobol's sequence", "[bayesopt]") {
  // Scrambling keeps how many leading digits two points have in common.
  constexpr std::size_t points = 4096, coordinates = 40;
  const bo::table uniforms = bo::host_uniforms({points * bo::scrambles, 2}, coordinates);
  const auto word = [&](std::size_t point, std::size_t c) {
    return static_cast<std::uint32_t>(uniforms[point * bo::scrambles + 3][c] * 0x1p32);
  };
  boost::random::sobol_engine<std::uint32_t, 32> plain(coordinates);  // It skips the origin.
  std::size_t differences = 0;
  for (std::size_t point = 1; point < points; ++point) {
    for (std::size_t c = 0; c < coordinates; ++c) {
      if (std::countl_zero(word(point, c) ^ word(0, c)) != std::countl_zero(plain())) ++differences;
    }
  }
  CHECK(differences == 0);
}

TEST_CASE("the standard error covers the truth as often as it should", "[bayesopt]") {
  // The expected maximum of three standard normals, which never falls below -8.
  const double truth = 8 + 1.5 / std::sqrt(std::numbers::pi);
  // Student's 95 % points, for the 8 scrambles and for many samples.
  const auto [generator, reach, largest] = GENERATE(table<bo::generator, double, double>(
      {{bo::generator::sobol, 2.365, 0.004}, {bo::generator::philox, 1.96, 0.017}}));
  const auto sets = standard_sets(1, 3);
  bo::estimates<> result;
  int covered = 0;
  double squared_errors = 0, variances = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    result = expected_improvement(sets, 8, {2048, seed, generator});
    const double error = vx::to_eigen(result.value)[0] - truth;
    const double claimed = vx::to_eigen(result.standard_error)[0];
    covered += std::abs(error) <= reach * claimed ? 1 : 0;
    squared_errors += error * error;
    variances += claimed * claimed;
  }
  CAPTURE(covered);
  CHECK((covered >= 925 && covered <= 975));
  CHECK(std::sqrt(variances / squared_errors) == Approx(1).margin(0.1));
  CHECK(std::sqrt(variances / 1000) < largest);
}

TEST_CASE("the closed form agrees with Eigen, near the mean and far into the tail",
          "[bayesopt][forms][large]") {
  const study<> data;
  const auto points = data.process.at(in_unit_cube(5, 3, 7));
  for (const double best : {2.0, data.best, -3.0, -25.0, -1e4}) {
    check_against_host(exact_expected_improvement(points, best));
    check_against_host(exact_log_expected_improvement(points, best));
  }
  // A deviation of 1, and then of 0 above, at and below the best value.
  const bo::posterior<double> given(MatrixXd{{0}, {1}, {0}, {-2}}, MatrixXd{{1}, {0}, {0}, {0}}, 1,
                                    MatrixXd::Ones(4, 1), MatrixXd::Zero(4, 1));
  const double peak = 1 / std::sqrt(2 * std::numbers::pi);
  const bo::estimates<> result = exact_expected_improvement(given, 0);
  CHECK(distance(vx::to_eigen(result.value), Eigen::Vector4d(peak, 0, 0, 2)) < 1e-15);
  CHECK(distance(vx::to_eigen(result.gradient), Eigen::Vector4d(-0.5, 0, -0.5, -1)) < 1e-15);
  CHECK_AGREES(exact_log_expected_improvement(given, 0));
  CHECK_AGREES(exact_log_expected_improvement(given, 0).gradient());
}

TEST_CASE("duplicates and revisited observations take jitter, and stay finite",
          "[bayesopt][forms]") {
  const study<> data(3, bo::covariance_kernel::squared_exponential, 0);
  MatrixXd candidates = in_unit_cube(4, 6, 8);
  candidates.row(1).tail(3) = candidates.row(1).head(3);
  candidates.row(2).head(3) = data.inputs.row(4);
  candidates.row(3).tail(3) = data.pending;
  const auto sets = data.process.at(candidates, data.pending);
  for (const bo::estimates<> result : {expected_improvement(sets, data.best, {64}),
                                       log_expected_improvement(sets, data.best, {64})}) {
    CHECK(vx::to_eigen(result.value).allFinite());
    CHECK(vx::to_eigen(result.gradient).allFinite());
    CHECK(distance(vx::to_eigen(result.jitter), Eigen::Vector4d(0, 1, 1, 1) * 1.5e-12) < 1e-20);
  }
  CHECK_AGREES(expected_improvement(sets, data.best, {64}));
  CHECK_AGREES(expected_improvement(sets, data.best, {64}).jitter());
  CHECK(data.process.jitter() == 0);
  CHECK(
      bo::gaussian_process(data.inputs.replicate(2, 1), data.values.replicate(2, 1), {}).jitter() >
      0);
}

TEST_CASE("a NaN on the device gives NaN for its set alone, and check() names it",
          "[bayesopt][forms][large]") {
  const double bad = GENERATE(not_a_number, infinity);
  const auto spoiled = [bad](MatrixXd values) {
    values(2, 0) = bad;
    return vx::to_device(values);
  };
  const auto check_set_2 = [](const bo::estimates<>& result) {
    const VectorXd values = vx::to_eigen(result.value);
    const MatrixXd gradient = vx::to_eigen(result.gradient);
    CHECK((std::isnan(values[2]) && gradient.row(2).array().isNaN().all()));
    CHECK((std::isfinite(values[3]) && gradient.row(3).allFinite()));
    CHECK_THROWS_WITH(result.check(), mentions("set 2 is NaN"));
  };
  const study<> data;
  const auto sets = data.process.at(spoiled(in_unit_cube(4, 6, 3)), data.pending);
  check_set_2(expected_improvement(sets, data.best, {16}));
  check_set_2(log_expected_improvement(sets, data.best, {16}));
  check_set_2(exact_expected_improvement(data.process.at(spoiled(in_unit_cube(4, 3, 3))), 0));
  const MatrixXd means = in_unit_cube(4, 3, 1), factors = in_unit_cube(4, 9, 2),
                 ones = MatrixXd::Ones(4, 1);
  check_set_2(expected_improvement(bo::posterior<double>(spoiled(means), factors, 1, ones, factors),
                                   0, {16}));
  check_set_2(expected_improvement(bo::posterior<double>(means, spoiled(factors), 1, ones, factors),
                                   0, {16}));
  const bo::estimates<> bad_slope = expected_improvement(
      bo::posterior<double>(means, factors, 1, spoiled(ones), factors), 9, {16});
  CHECK_THROWS_WITH(bad_slope.check(), mentions("set 2 is NaN"));
  CHECK(vx::to_eigen(expected_improvement(standard_sets(4, 3), 0, spoiled(means)))
            .array()
            .isNaN()
            .all());
}

TEST_CASE("bad input to expected improvement is an error that names it", "[bayesopt]") {
  const study<> data;
  const MatrixXd set = in_unit_cube(1, 6, 1);
  const auto sets = data.process.at(set);
  CHECK_THROWS_WITH(data.process.at(set * not_a_number), mentions("candidate at (0, 0) is nan"));
  CHECK_THROWS_WITH(data.process.at(MatrixXd(1, 0)), mentions("q is 0"));
  CHECK_THROWS_WITH(data.process.at(set.leftCols(5)),
                    mentions("5 entries") && mentions("3 dimensions"));
  CHECK_THROWS_AS(data.process.at(set, set), vx::shape_error);
  CHECK_THROWS_WITH(expected_improvement(sets, not_a_number), mentions("best is nan"));
  CHECK_THROWS_WITH(expected_improvement(sets, 0, {0}), mentions("samples must be from 1"));
  CHECK_THROWS_WITH(expected_improvement(sets, 0, set), mentions("q + p is 2"));
  CHECK_THROWS_WITH(exact_expected_improvement(sets, 0), mentions("for one point"));
  CHECK_THROWS_WITH(log_expected_improvement(sets, 0, {}, {0}), mentions("clamp_width is 0"));
  CHECK_THROWS_WITH(expected_improvement(data.process.at(MatrixXd::Zero(1, 3075)), 0),
                    mentions("1 to 1024"));
  CHECK_THROWS_WITH(bo::posterior<double>(set, set), mentions("must be 1 x 36"));
  CHECK_THROWS_WITH(expected_improvement(standard_sets(1, 3), 0).gradient(),
                    mentions("no derivatives"));
  viennacl::vector<double> two = device_vector({1.0, 2.0});
  CHECK_THROWS_AS(two = expected_improvement(sets, 0), vx::shape_error);

  const auto process = [&](const MatrixXd& values, const bo::hyperparameters& prior) {
    return bo::gaussian_process(data.inputs, values, prior);
  };
  CHECK_THROWS_WITH(bo::gaussian_process<float>(data.inputs.array() + 1.7e9, data.values, {}),
                    mentions("centre the inputs"));
  CHECK_THROWS_WITH(process(data.values * infinity, {}), mentions("the value at (0, 0)"));
  CHECK_THROWS_WITH(process(data.values.head(5), {}), mentions("13 observed points"));
  CHECK_THROWS_WITH(process(data.values, {.length_scales = {1, 2}}),
                    mentions("2 length scales for 3"));
  CHECK_THROWS_WITH(process(data.values, {.length_scales = {-1}}), mentions("length scale is -1"));
  CHECK_THROWS_WITH(process(data.values, {.noise_variances = {-1}}),
                    mentions("noise variance is -1"));
}

TEST_CASE("outputs in one statement share a pass, and a repeat allocates nothing", "[bayesopt]") {
  const study<> data;
  viennacl::matrix<double> candidates = vx::to_device(in_unit_cube(4, 6, 3));
  const auto improvement =
      expected_improvement(data.process.at(candidates, data.pending), data.best);
  const auto scaled = element_prod(improvement.gradient(), vx::as_column(improvement));
  CHECK_AGREES(scaled);
  CHECK(vx::explain(scaled).routines == std::vector<std::string>{"expected_improvement"});

  bo::estimates<> result = improvement;
  result = improvement;
  const vx::counters repeat = cost_of([&] { result = improvement; });
  CHECK((repeat.launches <= 4 && repeat.allocations == 0 && repeat.waits == 0 &&
         new_kernels(repeat) == 0));
  CHECK(cost_of([&] { vx::to_eigen(scaled); }).launches == repeat.launches + 1);

  candidates = improvement.gradient();
  CHECK(identical(vx::to_eigen(candidates), vx::to_eigen(result.gradient)));
  CHECK(vx::to_eigen(expected_improvement(data.process.at(MatrixXd(0, 6)), 0)).size() == 0);
}

TEST_CASE("a batch too large for one slab gives each set its own result", "[bayesopt]") {
  const study<> data;
  const MatrixXd seven = in_unit_cube(7, 6, 3);
  const auto gradients = [&](const MatrixXd& batch) {
    return vx::to_eigen(
        expected_improvement(data.process.at(batch, data.pending), data.best, {32}).gradient());
  };
  CHECK(identical(gradients(seven.replicate(3000, 1)), gradients(seven).replicate(3000, 1)));
}

TEST_CASE("float needs no double, and its long sums stay accurate", "[bayesopt][no-fp64]") {
  const study<float> data;
  const auto sets = data.process.at(in_unit_cube(4, 6, 3), data.pending);
  check_against_host(expected_improvement(sets, data.best, {40}));
  check_against_host(log_expected_improvement(sets, -9, {40}));
  check_against_host(exact_log_expected_improvement(data.process.at(in_unit_cube(4, 3, 3)), -9));
  check_normals<float>({20000});

  const bo::posterior<float> one(MatrixXd::Zero(1, 1), MatrixXd::Ones(1, 1));
  CHECK(vx::to_eigen(expected_improvement(one, 0, {1 << 26}))[0] ==
        Approx(1 / std::sqrt(2 * std::numbers::pi)).epsilon(1e-6));
}

TEST_CASE("a process and its estimates migrate, and the samples stay the same",
          "[bayesopt][devices]") {
  study<> data;
  viennacl::matrix<double> candidates = vx::to_device(in_unit_cube(4, 6, 3));
  const auto improvement = [&] {
    return expected_improvement(data.process.at(candidates, data.pending), data.best);
  };
  bo::estimates<> result = improvement();
  const MatrixXd gradient = vx::to_eigen(result.gradient);
  bo::normal_table normals({}, 3);
  for (const vx::device& device : vx::devices()) {
    if (!device.has_fp64) continue;
    vx::use_device(device);
    vx::migrate(device, data.process, candidates, result, normals);
    result = improvement();
    CHECK(distance(vx::to_eigen(result.gradient), gradient) < 1e-10);
    CHECK(
        identical(vx::to_eigen(bo::normal_table({}, 3).matrix()), vx::to_eigen(normals.matrix())));
    const auto stored =
        expected_improvement(data.process.at(candidates, data.pending), data.best, normals);
    CHECK(identical(vx::to_eigen(stored.standard_error()), vx::to_eigen(result.standard_error)));
  }
  vx::use_device();
}

TEST_CASE("float follows closely spaced observations without noise", "[bayesopt]") {
  const VectorXd inputs = VectorXd::LinSpaced(26, 0, 1);
  const VectorXd values =
      (6 * inputs.array()).sin() + 0.01 * random_matrix<double>(26, 1, 4).array();
  const bo::gaussian_process<float> process(inputs, values,
                                            {bo::covariance_kernel::squared_exponential, 1, {0.1}});
  // With so high a best value, the improvement is that less the mean.
  const Eigen::MatrixXf points = Eigen::VectorXf::LinSpaced(40, 0.01F, 0.99F);
  const Eigen::VectorXf improvements =
      vx::to_eigen(exact_expected_improvement(process.at(points), 2));
  const Eigen::VectorXf means = points.unaryExpr([&](float x) {
    return static_cast<float>(process.predict(Eigen::Vector<float, 1>(x)).mean);
  });
  // The mean weighs 26 rounded covariances, each by about the roughness over the jitter.
  CHECK(process.jitter() == Approx(1e-6));
  CHECK(distance(2 - improvements.array(), means.array()) < std::sqrt(26) * 0x1p-24 * 0.01 / 1e-6);
}
