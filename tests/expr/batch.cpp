#include "support/reference_masks.hpp"
#include "support/testing.hpp"

namespace {

struct batch_shape {
  std::size_t examples, rows, columns;
};

/// Shapes that make each axis long in turn, then seeded ones.
std::vector<batch_shape> batch_shapes() {
  std::vector<batch_shape> shapes{
      {2, 3, 400001}, {2, 400001, 3}, {70001, 2, 17}, {1, 130, 260}, {0, 4, 5}};
  std::mt19937_64 random(1);
  while (shapes.size() < 12) {
    shapes.push_back({2 + random() % 40, 1 + random() % 300, 1 + random() % 300});
  }
  return shapes;
}

/// Small whole numbers, whose sums are exact in any order.
Eigen::MatrixXf whole_numbers(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  return (random_matrix<float>(rows, columns, seed) * 3).array().round();
}

}  // namespace

TEMPLATE_TEST_CASE("any axis of a batch can be reduced", "[expr][forms][large][repetitive]",
                   row_major, column_major) {
  for (const batch_shape& shape : batch_shapes()) {
    CAPTURE(shape.examples, shape.rows, shape.columns);
    const Eigen::MatrixXf a = whole_numbers(shape.rows, shape.columns, 1);
    const Eigen::MatrixXf x = whole_numbers(shape.examples, shape.columns, 2);
    const Eigen::MatrixXf d = whole_numbers(shape.examples, shape.rows, 3);
    Eigen::MatrixXf forward = 0 * d;
    Eigen::MatrixXf backward = 0 * x;
    Eigen::MatrixXf gradient = 0 * a;
    for (Eigen::Index b = 0; b < x.rows(); ++b) {
      const Eigen::MatrixXf mask = reference_mask(shape.rows, shape.columns, 0.75,
                                                  {.example = static_cast<std::uint64_t>(b)})
                                       .cast<float>();
      forward.row(b) = x.row(b) * a.cwiseProduct(mask).transpose();
      backward.row(b) = d.row(b) * a.cwiseProduct(mask);
      gradient += mask.cwiseProduct(d.row(b).transpose() * x.row(b));
    }

    const auto R = vx::bernoulli(shape.rows, shape.columns, 0.75, {}).per_example(shape.examples);
    const auto masked = element_prod(vx::to_device<TestType>(a), R);
    const auto X = vx::each_row(vx::to_device<TestType>(x));
    const auto D = vx::each_row(vx::to_device(d));
    CHECK(identical(vx::to_eigen(vx::stack_rows(prod(masked, X))), forward));
    CHECK(identical(vx::to_eigen(vx::stack_rows(prod(trans(masked), D))), backward));
    CHECK(identical(vx::to_eigen(vx::sum_over_batch(element_prod(R, outer_prod(D, X)))), gradient));
  }
}

TEST_CASE("batches of different lengths throw", "[expr]") {
  const auto X = vx::each_row(vx::to_device(Eigen::MatrixXf::Ones(3, 4)));
  CHECK_THROWS_WITH(
      prod(vx::bernoulli(2, 4, 0.5, {}).per_example(5), X),
      mentions("matrix for each of 5 examples") && mentions("for each of 3 examples"));
  CHECK_THROWS_AS(X + vx::bernoulli(4, 0.5, {}).per_example(5), vx::shape_error);
}
