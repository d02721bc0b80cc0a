// compare() must fail sums that are a little wrong, and pass all that are right.

#include <functional>
#include <sstream>

#include "support/lists.hpp"

namespace {

/// A mask that leaves out one term on the device, and none on the host.
constexpr auto present = vx::element_function<"$0 != $1", vx::type_rule::predicate>(
    [](auto /*position*/, auto /*left_out*/) { return true; });

}  // namespace

TEMPLATE_TEST_CASE("a sum of 2^20 terms with random signs fails for want of one", "[eigen]", float,
                   double) {
  using T = TestType;
  constexpr std::size_t size = 1 << 20;
  Eigen::VectorX<T> terms = random_vector<T>(size, GENERATE(1U, 2U));
  terms[777] = 0.25;  // half the median
  const auto x = vx::to_device(terms);
  const auto exact = static_cast<T>(terms.template cast<long double>().sum());
  CHECK_AGREES(vx::sum(x), exact);
  CHECK_FALSE(vx::compare(vx::sum(x), exact - terms[777]).ok());
  const auto kept = present(vx::indices(size), 777);
  CHECK(vx::compare(vx::sum(element_prod(x, kept))).mismatches == 1);
}

TEST_CASE("a product of 65536 terms with random signs fails for want of one", "[eigen]") {
  Eigen::MatrixXf a = random_matrix<float>(4, 65536, 1), b = random_matrix<float>(65536, 4, 2);
  a.col(5).setConstant(0.25F);
  b.row(5).setConstant(0.5F);  // The term is half the mean size.
  const auto A = vx::to_device(a), B = vx::to_device(b);
  const auto product = prod(vx::lazy(A), B);
  const Eigen::MatrixXf right = a * b;
  CHECK_AGREES(product, right);
  CHECK(vx::compare(product, right - a.col(5) * b.row(5)).mismatches == 16);
  CHECK(vx::compare(product, Eigen::MatrixXf::Zero(4, 4)).mismatches == 16);
  const auto kept = present(vx::column_indices(4, 65536), 5);
  CHECK(vx::compare(prod(element_prod(A, kept), B)).mismatches == 16);
}

TEST_CASE("a scan fails from the term that it lacks on", "[eigen]") {
  Eigen::VectorXf terms = random_vector<float>(100000, 1);
  terms[90000] = 0.25;
  const auto kept = present(vx::indices(100000), 90000);
  CHECK(vx::compare(vx::inclusive_scan(element_prod(vx::to_device(terms), kept))).mismatches ==
        10000);
}

TEST_CASE("a result is not ok while an entry is undecided", "[eigen]") {
  const vx::comparison report = vx::compare(1 / vx::sum(device_vector({1.F, -0.9999999F})), 0.F);
  CHECK((!report.ok() && report.mismatches == 0 && report.undecided == 1));
  CHECK_THAT((std::ostringstream() << report).str(), mentions("verdict UNDECIDED"));
  // In some order the finite terms overflow, and meet the infinity.
  CHECK(vx::compare(vx::sum(device_vector({3e38F, -infinity, 3e38F}))).undecided == 1);
}

TEST_CASE("right sums pass where rounding errors do not cancel",
          "[eigen][forms][large][repetitive]") {
  constexpr Eigen::Index rows = 16, length = 65536;
  const Eigen::VectorXf noise = random_vector<float>(length, 1);
  const std::vector<std::function<float(Eigen::Index)>> kinds{
      [](auto) { return 0.1F; },
      [](auto) { return -1.0000001F; },
      [](auto n) { return n % 2 == 0 ? 0.3F : -0.3001F; },
      [](auto n) { return n % 3 == 0 ? -0.2F : 0.1F; },
      [](auto n) { return n % 64 < 32 ? 0.7F : -0.699F; },
      [](auto n) { return n / 1000 % 2 == 0 ? 0.1F : -0.11F; },
      [](auto n) { return n % 7 == 0 ? 0.1F : 0; },
      [](auto n) { return std::sin(static_cast<float>(n % 100) * 0.0628F); },
      [](auto n) { return static_cast<float>(n) * 1e-4F; },
      [&](auto n) { return n == 0 ? 2e7F : std::abs(noise[n]); },
      [&](auto n) { return noise[n] > 0 ? 0.7F : -0.3F; },
      [&](auto n) { return noise[n] > 0.5F ? 0.1F
                           : noise[n] > 0  ? 0.2F
                                           : -0.15F; },
      [&](auto n) { return std::round(noise[n] * 127) / 255; },
      [&](auto n) { return noise[n % 512]; },
      [&](auto n) { return std::exp(8 * noise[n]); },
      [&](auto n) { return noise[n]; }};
  Eigen::MatrixXf a(rows, length);
  for (Eigen::Index row = 0; row < rows; ++row) {
    for (Eigen::Index n = 0; n < length; ++n)
      a(row, n) = kinds.at(static_cast<std::size_t>(row))(n);
  }
  const auto A = vx::to_device(a);
  CHECK_AGREES(vx::row_sum(A));
  CHECK_AGREES(vx::row_sum(vx::to_device<column_major>(a)));
  CHECK_AGREES(vx::row_norm_2(A));
  CHECK_AGREES(prod(A, vx::broadcast(0.9F, length, 16)));
  for (std::size_t row = 0; row < rows; ++row) {
    CAPTURE(row);
    CHECK_AGREES(vx::sum(vx::row(A, row)));
    CHECK_AGREES(vx::inclusive_scan(vx::row(A, row)));
  }
}
