#include "support/testing.hpp"

TEST_CASE("a layer for a whole batch is one launch", "[expr][forms][limits]") {
  const Eigen::MatrixXf a = random_matrix<float>(70, 141, 1);
  const Eigen::MatrixXf x = random_matrix<float>(141, 135, 2);
  const Eigen::VectorXf bias = random_vector<float>(70, 3);
  const auto R = vx::bernoulli(70, 141, 0.5, {.seed = 1});
  const Eigen::MatrixXf masked = vx::to_eigen(R).select(a, 0);
  const auto layer = element_tanh(prod(element_prod(vx::to_device(a), R), vx::to_device(x)) +
                                  vx::as_column(vx::to_device(bias)));
  CHECK_AGREES(layer, ((masked * x).colwise() + bias).array().tanh());
  CHECK(vx::explain(layer).launches == 1);
  CHECK(vx::explain(layer).temporaries == 0);
}

TEST_CASE("products are exact in every order, across the edges of tiles", "[expr][forms][large]") {
  // Small whole numbers, so that any order of summation gives the same floats.
  const Eigen::MatrixXf a = (random_matrix<float>(261, 301, 1) * 9).array().round();
  const Eigen::MatrixXf b = (random_matrix<float>(301, 275, 2) * 9).array().round();
  const Eigen::MatrixXf expected = a * b;
  const auto check = [&](const auto& A, const auto& B) {
    const viennacl::matrix<float> by_rows = prod(vx::lazy(A), B);
    CHECK(identical(vx::to_eigen(by_rows), expected));
    const viennacl::matrix<float, column_major> by_columns = prod(vx::lazy(A), B);
    CHECK(identical(vx::to_eigen(by_columns), expected));
  };
  check(vx::to_device(a), vx::to_device(b));
  check(vx::to_device(a), vx::to_device<column_major>(b));
  check(vx::to_device<column_major>(a), vx::to_device(b));
}

TEST_CASE("integer products take 64 bits, and masks go through popcount",
          "[expr][forms][lengthy]") {
  const auto wide = [](const auto& values) { return values.template cast<std::int64_t>().eval(); };
  const Eigen::MatrixXi a = random_matrix<int>(35, 47, 1);
  const auto b = random_matrix<std::uint8_t>(47, 66, 2);
  CHECK(identical(vx::to_eigen(prod(vx::to_device(a), vx::to_device(b))), wide(a) * wide(b)));

  const host_mask r = random_matrix<bool>(67, 333, 3);
  const auto R = vx::to_device(r);
  CHECK(identical(vx::to_eigen(prod(R, trans(R))), wide(r) * wide(r).transpose()));
  const vx::explanation plan = vx::explain(prod(R, trans(R)));
  CHECK(plan.launches == 1);
  CHECK_THAT(plan.kernels.at(0).source, mentions("count_bits"));
  const host_mask not_r = !r.array();
  CHECK(identical(vx::to_eigen(prod(trans(R), !R)), wide(r).transpose() * wide(not_r)));
}

TEST_CASE("a mask factor of a product selects", "[expr][forms]") {
  Eigen::MatrixXf x = Eigen::MatrixXf::Ones(20, 20);
  x(3, 4) = not_a_number;
  const auto identity = vx::row_indices(20, 20) == vx::column_indices(20, 20);
  const auto X = vx::to_device(x);
  CHECK_AGREES(prod(identity, X), x);
  CHECK_AGREES(prod(X, identity), x);
}

TEST_CASE("a product may overwrite its factors, follow another, be thin or be empty",
          "[expr][forms]") {
  const Eigen::MatrixXd a = random_matrix<double>(33, 33, 1);
  auto A = vx::to_device(a);
  const auto square = prod(vx::lazy(A), A);
  CHECK_AGREES(square + prod(square, trans(A)), a * a + a * a * a.transpose());
  CHECK_AGREES(prod(vx::project(A, range(0, 2), range(0, 33)), A), a.topRows(2) * a);
  A -= square;
  CHECK_AGREES(A, a - a * a);
  CHECK(identical(vx::to_eigen(prod(vx::broadcast(1.F, 20, 0), vx::broadcast(1.F, 0, 30))),
                  Eigen::MatrixXf::Zero(20, 30)));
  CHECK_THROWS_WITH(prod(square, vx::broadcast(1, 2, 3)),
                    "prod: cannot multiply a 33 x 33 matrix by a 2 x 3 matrix");
}
