#include <numbers>

#include "support/reference_masks.hpp"
#include "support/testing.hpp"

namespace {
constexpr vx::random_key key{.seed = 0x123456789abc, .draw = 5, .example = 9};
}

TEST_CASE("uniform numbers follow the documented layout, in either order", "[expr][forms]") {
  const viennacl::matrix<float> floats = vx::uniform(5, 43, key);
  const viennacl::matrix<float, column_major> by_columns = vx::uniform(5, 43, key);
  const viennacl::matrix<double> doubles = vx::uniform<double>(5, 43, key);
  const viennacl::matrix<double, column_major> doubles_by_columns = vx::uniform<double>(5, 43, key);
  Eigen::MatrixXf expected_floats(5, 43);
  Eigen::MatrixXd expected_doubles(5, 43);
  const auto words = [](std::uint32_t block, std::uint32_t row) {
    return reference_philox({block, row, 9, 32 * 5}, key.seed ^ 0xD1B54A32D192ED03);
  };
  for (std::uint32_t row = 0; row < 5; ++row) {
    for (std::uint32_t column = 0; column < 43; ++column) {
      expected_floats(row, column) =
          static_cast<float>(words(column / 4, row)[column % 4] >> 8) * 0x1p-24F;
      const auto pair = words(column / 2, row);
      const std::size_t high = column % 2 == 0 ? 0 : 2;
      expected_doubles(row, column) =
          static_cast<double>((std::uint64_t{pair[high]} << 32 | pair[high + 1]) >> 11) * 0x1p-53;
    }
  }
  CHECK(identical(vx::to_eigen(floats), expected_floats));
  CHECK(identical(vx::to_eigen(by_columns), expected_floats));
  CHECK(identical(vx::to_eigen(doubles), expected_doubles));
  CHECK(identical(vx::to_eigen(doubles_by_columns), expected_doubles));
  CHECK(identical(vx::to_eigen(vx::uniform(20, key)), expected_floats.row(0).head(20).transpose()));

  // Other types in a statement change the width of its packets.
  const viennacl::matrix<double> widened = vx::cast<double>(vx::uniform(5, 43, key));
  CHECK(identical(vx::to_eigen(widened), expected_floats.cast<double>()));
  CHECK(identical(vx::to_eigen(vx::uniform(5, 43, key) < 0.5F), expected_floats.array() < 0.5F));
}

TEST_CASE("normal numbers follow the documented layout, in either order", "[expr][forms]") {
  Eigen::MatrixXd expected(5, 43);
  for (std::uint32_t row = 0; row < 5; ++row) {
    for (std::uint32_t column = 0; column < 43; ++column) {
      const auto words =
          reference_philox({column / 4, row, 9, 32 * 5}, key.seed ^ 2 * 0xD1B54A32D192ED03);
      const float r = (static_cast<float>(words[column & 2]) + 0.5F) * 0x1p-32F;
      const double angle = 2 * std::numbers::pi * words[(column & 2) + 1] * 0x1p-32;
      expected(row, column) = std::sqrt(-2 * std::log(double{r})) *
                              (column % 2 == 0 ? std::cos(angle) : std::sin(angle));
    }
  }
  const viennacl::matrix<float, column_major> by_columns = vx::normal(5, 43, key);
  CHECK(distance(vx::to_eigen(by_columns), expected) < 2e-6);
  CHECK(distance(vx::to_eigen(vx::normal(5, 43, key)), expected) < 2e-6);
  CHECK_AGREES(vx::normal<double>(5, 43, key));
}

TEST_CASE("normal doubles have full precision, in packets of any width", "[expr][forms]") {
  Eigen::MatrixXd expected(21, 43);
  for (std::uint32_t row = 0; row < 21; ++row) {
    for (std::uint32_t column = 0; column < 43; ++column) {
      const auto words =
          reference_philox({column / 2, row, 9, 32 * 5}, key.seed ^ 2 * 0xD1B54A32D192ED03);
      const long double r = (words[0] * 0x1p32 + words[1] + 0.5) * 0x1p-64;
      const long double turns = (words[2] * 0x1p32L + words[3]) * 0x1p-64L;
      const long double angle = 2 * std::numbers::pi_v<long double> * turns;
      expected(row, column) = static_cast<double>(
          std::sqrt(-2 * std::log(r)) * (column % 2 == 0 ? std::cos(angle) : std::sin(angle)));
    }
  }
  const auto numbers = vx::normal<double>(21, 43, key);
  const viennacl::matrix<double, column_major> by_columns = numbers;
  CHECK(distance(vx::to_eigen(numbers), expected) < 3e-15);
  CHECK(distance(vx::to_eigen(by_columns), expected) < 3e-15);
  CHECK(identical(vx::to_eigen(numbers > 0.3), expected.array() > 0.3));
}

TEST_CASE("fills that are large enough for tilings of their own give the same numbers",
          "[expr][forms][lengthy]") {
  const std::size_t entries = 70000 * vx::use_device().compute_units;
  const auto line = vx::uniform(entries + 1, key);
  viennacl::vector<float> x = line;
  CHECK(vx::count(x != line) == 0);
  auto shifted = vx::project(x, viennacl::range(1, x.size()));
  shifted = vx::uniform(entries, key);
  CHECK(vx::count(shifted != vx::uniform(entries, key)) == 0);

  for (const std::size_t columns : {std::size_t{3}, std::size_t{129}, std::size_t{1031}}) {
    CAPTURE(columns);
    const auto values = vx::uniform(entries / columns, columns, key);
    const viennacl::matrix<float> by_rows = values;
    const viennacl::matrix<float, column_major> by_columns = values;
    CHECK(vx::count(by_rows != values) == 0);
    CHECK(vx::count(by_columns != values) == 0);
  }
}

TEMPLATE_TEST_CASE("normal numbers are normal, and independent of a key's other values", "[expr]",
                   float, double) {
  constexpr std::size_t size = 1 << 20;
  const Eigen::ArrayXd z = vx::to_eigen(vx::normal<TestType>(size, key)).template cast<double>();
  const Eigen::ArrayXd u = vx::to_eigen(vx::uniform<TestType>(size, key)).template cast<double>();
  const double error = 4 / std::sqrt(double{size});  // Four standard errors of a unit variance.
  CHECK(std::abs(z.mean()) < error);
  CHECK(std::abs(z.square().mean() - 1) < error * std::sqrt(2));
  for (const double cut : {-3.5, -1.0, 0.3, 2.0}) {
    const double below = std::erfc(-cut / std::sqrt(2)) / 2;
    CHECK(std::abs((z < cut).cast<double>().mean() - below) <
          error * std::sqrt(below * (1 - below)));
  }
  CHECK(std::abs((z.head(size - 1) * z.tail(size - 1)).mean()) < error);
  CHECK(std::abs((z.head(size - 1) * z.tail(size - 1)).square().mean() - 1) < error * 4);
  CHECK_AGREES(vx::normal<TestType>(size, key));
  CHECK(std::abs((z.square() * (u - 0.5)).mean()) < error / 2);
}
