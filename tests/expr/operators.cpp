#include <climits>

#include "support/testing.hpp"

TEST_CASE("bit operations and remainders are defined everywhere", "[expr][forms]") {
  const auto a = vx::lazy(device_vector({INT_MIN, -7, 7, 6}));
  const auto n = device_vector({-1, 32, 0, 4});
  CHECK(entries_of(a % n) == std::vector{0, -7, 0, 2});
  CHECK(entries_of(a << n) == std::vector{0, 0, 7, 96});
  CHECK(entries_of(a >> n) == std::vector{-1, -1, 7, 0});
  CHECK(entries_of(a << (std::int64_t{1} << 32)) == std::vector{0, 0, 0, 0});
  CHECK(entries_of(((~a & 12) | 1) ^ 2) == std::vector{15, 7, 11, 11});
  CHECK(entries_of(~(a > 0)) == std::vector{true, true, false, false});
}

TEST_CASE("every operator has a compound assignment", "[expr]") {
  auto x = device_vector({5, 12});
  const auto three = vx::broadcast(3, 2);
  ((((x += three) *= three) -= three) /= three) %= three + 2;
  CHECK(entries_of(x) == std::vector{2, 4});
  ((((x <<= three) |= three) ^= three - 1) &= three * 10 - 1) >>= three - 1;
  CHECK(entries_of(x) == std::vector{4, 0});
}

TEST_CASE("min, max and clamp keep a NaN, and choose integers by value", "[expr]") {
  const auto x = device_vector({-2.F, 0.25F, not_a_number, infinity});
  CHECK_AGREES(element_clamp(x, 0, 0.5), Eigen::Vector4f(0, 0.25F, not_a_number, 0.5F));
  CHECK_AGREES(element_min(1, x), Eigen::Vector4f(-2, 0.25F, not_a_number, 1));
  CHECK(entries_of(element_isfinite(x)) == std::vector{true, true, false, false});
  const auto large = device_vector({ULONG_MAX, 0UL});
  CHECK(entries_of(element_max(large, -1)) == std::vector{ULONG_MAX, 0UL});
  CHECK(entries_of(element_min(large, -1)) == std::vector{-1L, -1L});
}

TEST_CASE("a user's function is plain C on single entries", "[expr][forms]") {
  constexpr auto hinge = vx::element_function<"($0 > $1) * ($0 - $1)">(
      [](auto a, auto b) { return a > b ? a - b : 0; });
  constexpr auto ones = vx::element_function<"popcount($0)", vx::type_rule::arithmetic>(
      [](auto a) { return std::popcount(unsigned(a)); });
  const auto x = device_vector({1, 7, 4});
  CHECK(entries_of(hinge(x, 2)) == std::vector{0.0, 5.0, 2.0});
  CHECK(entries_of(ones(x) + 1) == std::vector{2, 4, 2});
  CHECK_AGREES(hinge(vx::cast<float>(x), 0.5) + ones(x));
}

TEST_CASE("a user's function that does not build says why", "[expr]") {
  constexpr auto misspelt = vx::element_function<"exponential($0)">([](auto a) { return a; });
  CHECK_THROWS_WITH(vx::to_eigen(misspelt(device_vector({1.F}))), mentions("exponential"));
}
