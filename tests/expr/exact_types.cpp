// Results that a conversion on the way could spoil.

#include <cmath>

#include "support/testing.hpp"
#include "viennacl_ext/nn.hpp"

TEST_CASE("a scalar beside integers keeps its fraction and its size", "[expr]") {
  auto pixels = device_vector<std::uint8_t>({200, 100});
  auto counts = device_vector({3, 5});
  const auto zero = device_vector({0.F, 0.F});
  CHECK(entries_of(zero + pixels / 255.0) == std::vector{200 / 255.0, 100 / 255.0});
  CHECK(entries_of(zero + 0.5 * counts) == std::vector{1.5, 2.5});
  CHECK(entries_of(zero + (counts + counts) * 0.25F) == std::vector{1.5F, 2.5F});
  CHECK(entries_of(zero + pixels * 300) == std::vector{60000.F, 30000.F});
  CHECK(entries_of(zero + project(counts, range(0, 2)) / 2.0) == std::vector{1.5, 2.5});
  const auto kept = counts + counts;
  CHECK(entries_of(zero + kept * 0.25) == std::vector{1.5, 2.5});
  const viennacl::scalar<float> half = vx::lazy(0.5F);
  CHECK(entries_of(zero + counts * half) == std::vector{1.5F, 2.5F});
  counts *= 1.5;
  CHECK(entries_of(counts) == std::vector{4, 7});

  auto M = vx::to_device(Eigen::Matrix2i::Constant(3));
  const viennacl::matrix_base<int>& matrix = M;
  CHECK(identical(vx::to_eigen(0.5 * matrix + matrix / 2.0), Eigen::Matrix2d::Constant(3)));

  // Only ViennaCL's own members take a vector_base.
  viennacl::vector_base<int>& base = counts;
  CHECK(entries_of(0.5 * std::as_const(base)) == std::vector{2.0, 3.5});
  CHECK_THROWS_WITH(std::as_const(base) * 0.5, mentions("0.5") && mentions("vx::lazy"));
  CHECK_THROWS_AS(std::as_const(base) / 2.0, vx::argument_error);
  CHECK_THROWS_AS(base *= 0.5, vx::argument_error);
}

TEST_CASE("a host double with a float reduction is a double on the host", "[expr][no-fp64]") {
  auto x = device_vector({0.25F, 0.25F});
  double total = 1e8;
  for (int step = 0; step < 10; ++step) total = total + vx::sum(x);
  CHECK(total == 100000005);
  CHECK(vx::to_eigen((vx::sum(x) + 1e8) * 2 - vx::max(x)) == 200000000.75);
  CHECK(bool(1e8 + vx::sum(x) > 1e8));

  const auto scaled = vx::lazy(x) / (vx::sum(x) + 1e-8);
  static_assert(std::is_same_v<decltype(scaled)::value_type, float>);
  CHECK(entries_of(scaled) == std::vector{0.5F, 0.5F});
  const viennacl::scalar<float> on_device = vx::sum(x) + 0.25;
  CHECK(float(on_device) == 0.75F);
}

TEST_CASE("it is a double beside doubles too", "[expr]") {
  const auto total = 1e8 + vx::sum(device_vector({0.25F, 0.25F}));
  CHECK(entries_of(device_vector({0.0}) + total) == std::vector{1e8 + 0.5});
  CHECK(double(viennacl::scalar<double>(total)) == 1e8 + 0.5);
  CHECK(double(vx::any_scalar<double>(total)) == 1e8 + 0.5);
}

namespace {

template <class Scalar, class Number>
concept can_be_chosen_beside = requires(Scalar scalar, Number number) {
  true ? scalar : number;
};

}  // namespace

TEST_CASE("the conditional operator does not narrow a scalar", "[expr]") {
  const auto x = device_vector({0.5F, 1.F});
  static_assert(!can_be_chosen_beside<decltype(vx::mean(x)), int>);
  static_assert(!can_be_chosen_beside<decltype(vx::sum(x) * 2), long>);
  static_assert(!can_be_chosen_beside<decltype(vx::sum(x) + 0.1), float>);
  static_assert(!can_be_chosen_beside<decltype(vx::count(x)), int>);
  static_assert(can_be_chosen_beside<decltype(vx::count(x)), long>);
  CHECK((x.empty() ? 0.F : vx::mean(x)) == 0.75F);
}

TEST_CASE("powers of integers are exact, or an error", "[expr][forms]") {
  using i64 = std::int64_t;
  const auto power = [](std::initializer_list<i64> bases, std::initializer_list<i64> exponents) {
    return entries_of(element_pow(vx::lazy(device_vector(bases)), device_vector(exponents)));
  };
  CHECK(power({3, -7, -2, 0, -1, 1}, {39, 21, 63, 0, -3, -8}) ==
        std::vector<i64>{4052555153018976267, -558545864083284007, INT64_MIN, 1, -1, 1});
  CHECK_THROWS_WITH(power({2}, {63}), mentions("the integer 2 to the power 63"));
  CHECK_THROWS_AS(power({2}, {64}), vx::argument_error);
  CHECK_THROWS_AS(power({2}, {-1}), vx::argument_error);
  CHECK_THROWS_AS(power({0}, {-1}), vx::argument_error);
  CHECK(entries_of(element_pow(vx::lazy(device_vector({3U})), 40)) ==
        std::vector<std::uint64_t>{12157665459056928801U});
  CHECK(entries_of(element_pow(vx::lazy(device_vector({2})), -1.0)) == std::vector{0.5});
}

TEST_CASE("rounding and norms are exact for 64-bit integers", "[expr]") {
  constexpr std::int64_t odd = 1700000000123456789;
  const auto x = vx::lazy(device_vector({odd, -odd - 2}));
  CHECK(entries_of(element_floor(x)) == entries_of(x));
  CHECK(entries_of(element_ceil(x)) == entries_of(x));
  CHECK(entries_of(element_fabs(x)) == std::vector{odd, odd + 2});
  CHECK(std::int64_t(vx::norm_inf(x)) == odd + 2);
  CHECK(std::int64_t(vx::norm_1(x)) == 2 * odd + 2);
  const viennacl::vector<std::int64_t> by_row = vx::row_norm_1(vx::broadcast(odd, 1, 3));
  CHECK(entries_of(by_row) == std::vector{3 * odd});
  CHECK(entries_of(vx::indices(3) / vx::norm_inf(vx::indices(3))) == std::vector{0.0, 0.5, 1.0});
}

TEMPLATE_TEST_CASE("the mean of finite numbers is finite", "[expr][forms][large]", float, double) {
  using limits = std::numeric_limits<TestType>;
  const TestType value = GENERATE(limits::max(), -limits::max() / 3, 4 * limits::min());
  CAPTURE(value);
  const auto A = vx::to_device(Eigen::MatrixX<TestType>::Constant(70, 300, value));
  const auto is_near = [&](const auto& means) {
    return (means.array() / value - 1).abs().maxCoeff() < 1e-5;
  };
  CHECK(std::abs(TestType(vx::mean(A)) / value - 1) < 1e-5);
  CHECK(is_near(vx::to_eigen(vx::row_mean(A))));
  CHECK(is_near(vx::to_eigen(vx::column_mean(A))));
  CHECK_AGREES(vx::row_mean(A));
  CHECK(TestType(vx::mean(device_vector({TestType{1}, limits::infinity()}))) == limits::infinity());
}

TEST_CASE("composed functions do not wrap around on integers", "[expr]") {
  const Eigen::RowVector3d expected = Eigen::RowVector3d(1, 2, 3).array().exp().matrix() /
                                      (std::exp(1) + std::exp(2) + std::exp(3));
  const auto softmax = []<class T>(T a, T b, T c) {
    return vx::to_eigen(vx::nn::softmax(vx::to_device(Eigen::MatrixX<T>{{a, b, c}})));
  };
  CHECK(distance(softmax(1U, 2U, 3U), expected) < 1e-14);
  CHECK(distance(softmax(INT64_MAX - 2, INT64_MAX - 1, INT64_MAX), expected) < 1e-14);
  CHECK(identical(softmax(INT64_MIN, std::int64_t{0}, INT64_MAX), Eigen::RowVector3d(0, 0, 1)));
  CHECK(entries_of(vx::nn::sigmoid::value(vx::lazy(device_vector({100U})))) == std::vector{1.0});
}
