#include "support/testing.hpp"

TEMPLATE_TEST_CASE("Eigen objects make the round trip", "[eigen]", bool, std::int8_t, long long,
                   float, double) {
  const auto [rows, columns] = GENERATE(
      table<std::size_t, std::size_t>({{0, 0}, {0, 3}, {3, 0}, {1, 1}, {128, 256}, {700, 513}}));
  const Eigen::MatrixX<TestType> a = random_matrix<TestType>(rows, columns, 1);
  const auto by_rows = vx::to_device(a);
  const auto by_columns = vx::to_device<column_major>(a);
  CHECK(by_rows.row_major());
  CHECK(!by_columns.row_major());
  CHECK(identical(vx::to_eigen(by_rows), a));
  CHECK(identical(vx::to_eigen(by_columns), a));
  const Eigen::VectorX<TestType> x = random_vector<TestType>(rows, 2);
  CHECK(identical(vx::to_eigen(vx::to_device(x)), x));
}

TEST_CASE("blocks, arrays and Eigen expressions are uploaded", "[eigen]") {
  const Eigen::MatrixXf a = random_matrix<float>(9, 12, 1);
  CHECK(identical(vx::to_eigen(vx::to_device<column_major>(a.block(1, 2, 5, 6))),
                  a.block(1, 2, 5, 6)));
  CHECK(identical(vx::to_eigen(vx::to_device(a.transpose())), a.transpose()));
  CHECK(identical(vx::to_eigen(vx::to_device(a.row(3))), a.row(3).transpose()));
  CHECK(identical(vx::to_eigen(vx::to_device(a.array() > 0)), a.array() > 0));
  CHECK(vx::to_device(a)(8, 11) == a(8, 11));
}

TEMPLATE_TEST_CASE("copy fills containers and views", "[eigen]", row_major, column_major) {
  Eigen::MatrixXf a = random_matrix<float>(128, 128, 1);
  const Eigen::MatrixXf part = random_matrix<float>(5, 7, 2);
  viennacl::matrix<float, TestType> A;
  vx::copy(a, A);
  vx::copy(part, project(A, range(123, 128), range(121, 128)));
  vx::copy(part, project(A, slice(1, 2, 5), slice(0, 3, 7)));
  a.bottomRightCorner(5, 7) = part;
  a(Eigen::seqN(1, 5, 2), Eigen::seqN(0, 7, 3)) = part;
  CHECK(identical(vx::to_eigen(project(A, range(123, 128), range(121, 128))), part));
  CHECK(identical(vx::to_eigen(project(A, slice(1, 2, 5), slice(0, 3, 7))), part));
  CHECK_THROWS_WITH(vx::copy(part, A),
                    "copy: the host has a 5 x 7 matrix, but the device has a 128 x 128 matrix");
  CHECK(identical(vx::to_eigen(A), a));
}

TEST_CASE("uploads that outrun the device all arrive", "[eigen]") {
  constexpr int size = 100000;
  auto x = vx::to_device(Eigen::VectorXi::Zero(size));
  auto total = vx::to_device(Eigen::VectorXi::Zero(size));
  for (int step = 1; step <= 100; ++step) {
    vx::copy(Eigen::VectorXi::Constant(size, step), x);
    total += vx::lazy(x);
  }
  CHECK(identical(vx::to_eigen(total), Eigen::VectorXi::Constant(size, 5050)));
}

TEMPLATE_TEST_CASE("large matrices are reordered on the device, part by part", "[eigen]", float,
                   bool) {
  const Eigen::MatrixX<TestType> a =
      random_matrix<TestType>(1031, sizeof(TestType) == 1 ? 8300 : 2100, 1);
  viennacl::matrix<TestType> A;
  CHECK(cost_of([&] { vx::copy(a, A); }).launches == 2);
  CHECK(identical(vx::to_eigen(A), a));
  Eigen::Matrix<TestType, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> same_order;
  CHECK(cost_of([&] { vx::copy(A, same_order); }).launches == 0);
  CHECK(identical(same_order, a));
}

TEST_CASE("device values are copied into arrays, blocks and maps in place", "[eigen]") {
  const Eigen::MatrixXd a = random_matrix<double>(3, 5, 1);
  const auto A = vx::to_device<column_major>(a);
  Eigen::ArrayXXd frame = Eigen::ArrayXXd::Zero(7, 9);
  Eigen::ArrayXXd expected = frame;
  vx::copy(A, frame.block(1, 2, 3, 5));
  expected.block(1, 2, 3, 5) = a;
  vx::copy(vx::row(A, 1) * 2, frame.row(6).head(5));
  expected.row(6).head(5) = 2 * a.row(1);
  vx::copy(vx::column(A, 4), frame.col(0).head(3).reverse());
  expected.col(0).head(3) = a.col(4).reverse();
  vx::copy(vx::column(A, 0),
           Eigen::Map<Eigen::VectorXd, 0, Eigen::InnerStride<2>>(&frame(0, 8), 3));
  expected(Eigen::seqN(0, 3, 2), 8) = a.col(0);
  CHECK(identical(frame, expected));

  Eigen::RowVectorXd sized_to_fit;
  vx::copy(vx::row(A, 2), sized_to_fit);
  CHECK(identical(sized_to_fit, a.row(2)));
  CHECK_THROWS_WITH(vx::copy(A, frame),
                    "copy: the host has a 7 x 9 matrix, but the device has a 3 x 5 matrix");
  CHECK(identical(frame, expected));
}

TEST_CASE("a view may end less than a pitch before the end of its buffer", "[eigen]") {
  const auto numbers = device_vector({0, 1, 2, 3, 4, 5});
  // The buffer has 128 entries, and so only a part of the second line of 100.
  viennacl::matrix_base<int> view(numbers.handle().opencl_handle().get(), viennacl::context(), 2, 0,
                                  1, 2, 2, 3, 1, 100, true);
  vx::copy(Eigen::Matrix2i{{7, 8}, {9, 10}}, view);
  CHECK(identical(vx::to_eigen(view), Eigen::Matrix2i{{7, 8}, {9, 10}}));
  CHECK(entries_of(numbers) == std::vector{0, 1, 2, 7, 8, 5});
}
