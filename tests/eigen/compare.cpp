#include <sstream>

#include "support/testing.hpp"

TEST_CASE("compare finds one wrong entry, and says where and by how much", "[eigen]") {
  Eigen::MatrixXf a = Eigen::MatrixXf::Ones(4, 6);
  const auto A = vx::to_device(a);
  CHECK(vx::compare(A, a).ok());
  a(2, 5) += 0x1p-10F;
  const vx::comparison report = vx::compare(A, a);
  CHECK((!report.ok() && report.mismatches == 1));
  CHECK(report.absolute.error == 0x1p-10);
  CHECK(report.relative.error == 1.0 / 1025);
  CHECK(report.ulps.error == 8192);
  CHECK((report.ulps.row == 2 && report.ulps.column == 5));
  CHECK_THAT(
      (std::ostringstream() << report).str(),
      mentions("MISMATCH") && mentions("worst_ulps 8192 at (2, 5): device 1, Eigen 1.0009766"));

  CHECK(vx::compare(A, a, vx::tolerance{.relative = 1e-3}).ok());
  CHECK(vx::compare(A, a, {{.absolute = 1e-3}}).ok());
  a(0, 0) = not_a_number;
  CHECK_FALSE(vx::compare(A, a, {{.absolute = 1e9}}).ok());
  CHECK_THROWS_AS(vx::compare(A, a, {{.absolute = -1}}), vx::argument_error);
  CHECK_THROWS_WITH(vx::compare(A, a.transpose()),
                    mentions("compare: the host has a 6 x 4 matrix"));
}

TEST_CASE("compare fails when the device computes something else", "[eigen]") {
  const auto x = vx::to_device(random_vector<float>(100, 1));
  constexpr auto right = vx::element_function<"exp($0)">([](auto a) { return std::exp(a); });
  constexpr auto nearly =
      vx::element_function<"exp($0) * 1.0001f">([](auto a) { return std::exp(a); });
  CHECK(vx::compare(right(x)).ok());
  CHECK(vx::compare(nearly(x)).mismatches == 100);
  CHECK_FALSE(vx::compare(vx::sum(nearly(x))).ok());
}

TEST_CASE("integers and masks must be exact", "[eigen]") {
  const auto large = vx::lazy(device_vector({(std::int64_t{1} << 62) + 1}));
  CHECK(vx::compare(large - 1, Eigen::Vector<std::int64_t, 1>(std::int64_t{1} << 62)).ok());
  CHECK(vx::compare(large + 0, Eigen::Vector<std::int64_t, 1>(std::int64_t{1} << 62))
            .absolute.error == 1);
  CHECK_FALSE(vx::compare(all(large > 0), false).ok());
}

TEST_CASE("the default tolerance follows the terms of a sum", "[eigen]") {
  Eigen::MatrixXf a = random_matrix<float>(50, 2000, 1);
  const Eigen::VectorXf x = random_vector<float>(2000, 2);
  const auto sums = prod(vx::lazy(vx::to_device(a)), vx::to_device(x));
  CHECK_AGREES(sums);
  CHECK_AGREES(sums, a * x);
  CHECK_FALSE(vx::compare(sums, a * x, vx::tolerance{}).ok());  // So rounding does differ.
  Eigen::Index largest = 0;
  x.maxCoeff(&largest);
  a(7, largest) += 0.25F;  // One term of 2000.
  const vx::comparison report = vx::compare(sums, a * x);
  CHECK((report.mismatches == 1 && report.share_of_tolerance.row == 7));

  // Rounding alone decides whether two equal sums compare equal.
  CHECK(vx::compare(sums == sums + 0).undecided == 50);
}
