#include <numbers>

#include "support/reference_masks.hpp"
#include "support/testing.hpp"

namespace {

constexpr vx::random_key key{.seed = 0x123456789abc, .draw = 5, .example = 9};

/// An entry's 32 or 64 bits in one of the key's streams, as docs/random.md lays them out.
template <class T>
std::uint64_t reference_bits(std::uint64_t stream, std::uint32_t row, std::uint32_t column) {
  const std::uint32_t word = column * std::uint32_t{sizeof(T) / 4};
  const auto block =
      reference_philox({word / 4, row, 9, 32 * 5}, key.seed ^ stream * 0xD1B54A32D192ED03);
  const std::uint64_t high = block[word % 4];
  return sizeof(T) == 4 ? high : high << 32 | block[word % 4 + 1];
}

template <class T>
Eigen::MatrixXd reference_normals(std::uint32_t rows, std::uint32_t columns) {
  constexpr long double unit = sizeof(T) == 4 ? 0x1p-32L : 0x1p-64L;
  Eigen::MatrixXd normals(rows, columns);
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const T r = static_cast<T>(reference_bits<T>(2, row, column & ~1U)) + T{0.5};
      const long double turns = unit * reference_bits<T>(2, row, column | 1);
      const long double angle = 2 * std::numbers::pi_v<long double> * turns;
      normals(row, column) =
          static_cast<double>(std::sqrt(-2 * std::log(unit * r)) *
                              (column % 2 == 0 ? std::cos(angle) : std::sin(angle)));
    }
  }
  return normals;
}

}  // namespace

TEST_CASE("uniform numbers follow the documented layout, in either order", "[expr][forms]") {
  const viennacl::matrix<float> floats = vx::uniform(5, 43, key);
  const viennacl::matrix<float, column_major> by_columns = vx::uniform(5, 43, key);
  const viennacl::matrix<double> doubles = vx::uniform<double>(5, 43, key);
  const viennacl::matrix<double, column_major> doubles_by_columns = vx::uniform<double>(5, 43, key);
  Eigen::MatrixXf expected_floats(5, 43);
  Eigen::MatrixXd expected_doubles(5, 43);
  for (std::uint32_t row = 0; row < 5; ++row) {
    for (std::uint32_t column = 0; column < 43; ++column) {
      expected_floats(row, column) =
          static_cast<float>(reference_bits<float>(1, row, column) >> 8) * 0x1p-24F;
      expected_doubles(row, column) =
          static_cast<double>(reference_bits<double>(1, row, column) >> 11) * 0x1p-53;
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
  const Eigen::MatrixXd expected = reference_normals<float>(5, 43);
  const viennacl::matrix<float, column_major> by_columns = vx::normal(5, 43, key);
  CHECK(distance(vx::to_eigen(by_columns), expected) < 2e-6);
  CHECK(distance(vx::to_eigen(vx::normal(5, 43, key)), expected) < 2e-6);
  CHECK_AGREES(vx::normal<double>(5, 43, key));
}

TEST_CASE("normal doubles have full precision, in packets of any width", "[expr][forms]") {
  const Eigen::MatrixXd expected = reference_normals<double>(21, 43);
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
