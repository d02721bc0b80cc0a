#include "support/testing.hpp"

using Eigen::seqN;

TEST_CASE("rows, columns, diagonals and transposes are operands and targets", "[expr][forms]") {
  Eigen::MatrixXi a = random_matrix<int>(9, 14, 1) / 1024;
  auto A = vx::to_device(a);
  CHECK(identical(vx::to_eigen(vx::row(A, 8) + vx::row(A, 0)), (a.row(8) + a.row(0)).transpose()));
  CHECK(identical(vx::to_eigen(vx::diag(A, -2)), a.diagonal(-2)));
  // ViennaCL's own nodes are taken over.
  CHECK(identical(vx::to_eigen(vx::column(A, 1) + column(A, 13) + diag(A, 5)),
                  a.col(1) + a.col(13) + a.diagonal(5)));

  vx::row(A, 2) = vx::row(A, 3);
  a.row(2) = a.row(3);
  vx::column(A, 4) -= vx::diag(A);  // They cross.
  a.col(4) -= a.diagonal().eval();
  vx::diag(A, 7) = 5;
  a.diagonal(7).setConstant(5);
  vx::trans(vx::project(A, range(1, 4), slice(0, 3, 5))) = vx::project(A, range(0, 5), range(2, 5));
  a(seqN(1, 3), seqN(0, 5, 3)) = a.block(0, 2, 5, 3).transpose().eval();
  CHECK(identical(vx::to_eigen(A), a));
}

TEST_CASE("a slice may run backwards, even over its own target", "[expr][forms]") {
  auto x = device_vector({1, 2, 3, 4, 5});
  x = vx::project(x, slice(4, -std::size_t{1}, 5));
  CHECK(entries_of(x) == std::vector{5, 4, 3, 2, 1});
  x = vx::lazy(project(x, slice(4, -std::size_t{1}, 5)));
  CHECK(entries_of(x) == std::vector{1, 2, 3, 4, 5});
}

TEMPLATE_TEST_CASE("long lines start and end at any entry, and leave their neighbours alone",
                   "[expr][forms][limits]", std::uint8_t, float, double) {
  using matrix = Eigen::MatrixX<TestType>;
  const matrix b = random_matrix<TestType>(7, 700, 1);
  const auto B = vx::to_device(b);
  for (const int start : {1, 7, 8, 31}) {
    for (const int length : {64, 129, 601}) {
      CAPTURE(start, length);
      matrix a = random_matrix<TestType>(7, 700, 2);
      auto A = vx::to_device(a);
      const range down(1, 6), across(start, start + length), other(2, 2 + length);
      auto part = vx::project(A, down, across);
      part = vx::element_max(part, vx::project(B, down, other));
      a.block(1, start, 5, length) =
          a.block(1, start, 5, length).cwiseMax(b.block(1, 2, 5, length));
      vx::project(vx::row(A, 6), across) = vx::project(vx::row(B, 0), other);
      a.row(6).segment(start, length) = b.row(0).segment(2, length);
      CHECK(identical(vx::to_eigen(A), a));
    }
  }
}

TEST_CASE("large statements that only write leave the rest of their lines alone",
          "[expr][forms][lengthy]") {
  const std::size_t entries = 70000 * vx::use_device().compute_units;
  for (const auto& [start, length] : {std::pair<std::size_t, std::size_t>{0, 129}, {3, 521}}) {
    CAPTURE(start, length);
    const std::size_t rows = entries / length, columns = start + length + 2;
    viennacl::matrix<float> A = vx::broadcast(-1.F, rows, columns);
    auto part = vx::project(A, range(0, rows), range(start, start + length));
    const auto outside = static_cast<long>(rows * (columns - length));
    const auto check = [&](const auto& values) {
      part = values;
      CHECK(vx::count(part != values) == 0);
      CHECK(vx::count(vx::lazy(A) == -1) == outside);
    };
    const viennacl::vector<float> down = vx::uniform(rows, {}), across = vx::uniform(length, {});
    check(outer_prod(vx::lazy(down), across));
    check(vx::uniform(rows, length, {}));
  }
}

TEMPLATE_TEST_CASE("masked operands of either order go into an offset view", "[expr][forms]",
                   row_major, column_major) {
  const auto B = vx::to_device<TestType>(random_matrix<float>(67, 131, 1));
  const auto stored = vx::to_device<TestType>(random_matrix<bool>(67, 131, 2));
  Eigen::MatrixXf a = random_matrix<float>(70, 140, 3);
  auto A = vx::to_device(a);
  const auto check = [&](const auto& masked) {
    vx::project(A, range(2, 69), range(3, 134)) = masked;
    a.block(2, 3, 67, 131) = vx::to_eigen(masked);
    CHECK(identical(vx::to_eigen(A), a));
  };
  check(element_prod(B, stored));
  check(element_prod(B, vx::bernoulli(67, 131, 0.5, {})));
  check(element_prod(B, trans(vx::bernoulli(131, 67, 0.5, {}))));
}

TEST_CASE("tied targets differ in type, order and offset", "[expr][forms][limits]") {
  const Eigen::MatrixXf b = random_matrix<float>(66, 70, 1);
  Eigen::MatrixXf a = random_matrix<float>(70, 75, 2), c = a;
  Eigen::MatrixXd d = a.cast<double>();
  const auto B = vx::lazy(vx::to_device(b));
  auto A = vx::to_device<row_major>(a);
  auto C = vx::to_device<column_major>(c);
  auto D = vx::to_device<row_major>(d);
  viennacl::matrix<float> E(66, 70);
  const auto from = [](auto& whole, std::size_t column) {
    return vx::project(whole, range(1, 67), range(column, column + 70));
  };
  vx::tie(from(A, 3), from(D, 5), E) = std::tuple(B, B * 2, E + B * 4);
  vx::tie(from(A, 3), from(C, 1)) = std::tuple(from(A, 3) * 3, -B);
  a.block(1, 3, 66, 70) = 3 * b;
  c.block(1, 1, 66, 70) = -b;
  d.block(1, 5, 66, 70) = 2 * b.cast<double>();
  CHECK(identical(vx::to_eigen(A), a));
  CHECK(identical(vx::to_eigen(C), c));
  CHECK(identical(vx::to_eigen(D), d));
  CHECK(identical(vx::to_eigen(E), 4 * b));
}

TEMPLATE_TEST_CASE("a view of a mask starts and ends at any bit", "[expr][forms]", row_major,
                   column_major) {
  host_mask r = random_matrix<bool>(140, 150, 1);
  const host_mask s = random_matrix<bool>(140, 150, 2);
  auto R = vx::to_device<TestType>(r);
  const auto S = vx::to_device<TestType>(s);
  for (const int start : {0, 1, 31, 32, 33, 128}) {
    for (const int length : {1, 11, 32, 70}) {
      if (start + length > 140) continue;
      CAPTURE(start, length);
      const range part(start, start + length);
      const range other(5, 5 + length);
      CHECK(identical(vx::to_eigen(project(S, part, part)), s.block(start, start, length, length)));
      project(R, part, part) ^= project(S, other, other);
      auto block = r.block(start, start, length, length).array();
      block = block != s.block(5, 5, length, length).array();
      CHECK(identical(vx::to_eigen(R), r));
    }
  }
  CHECK(vx::count(R) == r.count());  // So the padding is still clear.

  row(R, 3) = true;
  r.row(3).setConstant(true);
  column(R, 37) = !diag(S);
  r.col(37) = !s.diagonal().array();
  project(R, slice(1, 2, 60), slice(2, 3, 40)) = project(trans(S), range(7, 67), range(9, 49));
  r(seqN(1, 60, 2), seqN(2, 40, 3)) = s.transpose().block(7, 9, 60, 40);
  vx::copy(s.block(0, 0, 5, 45), project(R, range(100, 105), range(3, 48)));
  r.block(100, 3, 5, 45) = s.block(0, 0, 5, 45);
  CHECK(identical(vx::to_eigen(R), r));
}

TEST_CASE("views that interleave neither overlap nor need a temporary", "[expr][forms]") {
  auto A = vx::to_device(Eigen::MatrixXf::Ones(20, 4));
  const auto third = vx::column(A, 2);
  CHECK(cost_of([&] {
          vx::tie(vx::column(A, 0), vx::column(A, 1)) = std::tuple(third * 2, third * 3);
        }).launches == 1);
  CHECK(entries_of(vx::row(A, 19)) == std::vector{2.F, 3.F, 1.F, 1.F});
  CHECK_THROWS_AS(vx::tie(vx::column(A, 0), vx::project(vx::column(A, 0), range(0, 20))) =
                      std::tuple(third, third),
                  vx::argument_error);
}

TEST_CASE("any expression has parts", "[expr][forms]") {
  const Eigen::MatrixXd a = random_matrix<double>(7, 7, 1);
  const auto twice = vx::lazy(vx::to_device(a)) * 2;
  CHECK(identical(vx::to_eigen(diag(twice, 1)), 2 * a.diagonal(1)));
  CHECK(identical(vx::to_eigen(project(twice, slice(1, 2, 3), slice(0, 3, 2))),
                  2 * a(seqN(1, 3, 2), seqN(0, 2, 3))));
  CHECK(identical(vx::to_eigen(diag(column(twice, 2), -1)).diagonal(-1), 2 * a.col(2)));
  CHECK(vx::count(diag(column(twice, 2), -1)) == 7);
}

TEST_CASE("a view outside its container is refused", "[expr][errors]") {
  viennacl::matrix<bool> R(3, 4);
  auto x = device_vector({1, 2, 3});
  CHECK_THROWS_WITH(row(R, 3), "row: row 3 is outside a 3 x 4 matrix");
  CHECK_THROWS_WITH(project(R, range(0, 3), range(2, 5)),
                    "project: column 4 is outside a 3 x 4 matrix");
  CHECK_THROWS_WITH(diag(R, -4), mentions("diagonal -4"));
  CHECK_THROWS_WITH(vx::project(x, slice(1, -std::size_t{1}, 3)), mentions("entry -1 is outside"));
  CHECK_THROWS_AS(row(R, 0) = x, vx::shape_error);
  CHECK_THROWS_WITH(vx::project(x, slice(0, 0, 3)) = vx::indices(3), mentions("stride of 0"));
  CHECK(diag(R, 4).size() == 0);
  CHECK_NOTHROW(project(R, range(3, 3), range(0, 4)) = true);
}

TEST_CASE("vectors spread along rows and columns", "[expr][forms]") {
  const Eigen::MatrixXf a = random_matrix<float>(5, 37, 1);
  const Eigen::VectorXf u = random_vector<float>(5, 2);
  const Eigen::VectorXf v = random_vector<float>(37, 3);
  auto A = vx::to_device(a);
  A *= vx::as_row(vx::to_device(v));
  A += vx::as_column(vx::to_device(u)) * 2;
  CHECK(identical(vx::to_eigen(A), (a * v.asDiagonal()).eval().colwise() + 2 * u));
  CHECK_THROWS_AS(A += vx::as_row(vx::to_device(u)), vx::shape_error);
  CHECK(identical(vx::to_eigen(vx::row_indices(3, 3) == vx::column_indices(3, 3)),
                  host_mask::Identity(3, 3)));
  CHECK(entries_of(vx::broadcast(7, 2) + vx::indices(2)) == std::vector<std::int64_t>{7, 8});
}

TEST_CASE("gather reads by index, and reports an index out of range", "[expr][forms]") {
  auto x = device_vector({10.F, 11.F, 12.F});
  const auto order = device_vector({2, 0, 0});
  x = vx::gather(x, order);
  CHECK(entries_of(x) == std::vector{12.F, 10.F, 10.F});
  const auto M = vx::to_device((host_mask(2, 3) << 0, 1, 0, 0, 0, 1).finished());
  CHECK(entries_of(vx::gather(M, 1, order)) == std::vector{true, false, false});

  const auto wrong = device_vector({0, 3, 1});
  CHECK(entries_of(vx::gather_or(-1, x, vx::lazy(wrong) - 1)) == std::vector{-1.F, 10.F, 12.F});
  CHECK(entries_of(vx::gather_or(4, viennacl::vector<int>(), wrong)) == std::vector{4, 4, 4});
  // What lies beside a view of the indices does not count.
  CHECK(entries_of(vx::gather(x, project(wrong, range(0, 1)))) == std::vector{12.F});

  const viennacl::vector<float> result = vx::gather(x, wrong);
  CHECK_THROWS_WITH(vx::finish(), mentions("index 3, but there are 3 entries"));
  CHECK(entries_of(element_isnan(result)) == std::vector{false, true, false});
  CHECK_THROWS_AS(vx::to_eigen(vx::gather(x, -vx::lazy(order))), vx::shape_error);
}
