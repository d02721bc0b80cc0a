#include "support/testing.hpp"

TEST_CASE("the mixed element_prod compiles as ViennaCL users write it", "[bridge]") {
  viennacl::vector<float> a = device_vector({1.F, 2.F, 3.F});
  viennacl::vector<bool> b = device_vector({true, false, true});
  const vx::counters before = vx::statistics();
  viennacl::vector<float> c = viennacl::linalg::element_prod(a, b);
  CHECK((vx::statistics() - before).launches == 1);
  CHECK((vx::statistics() - before).allocations == 1);
  CHECK(entries_of(c) == std::vector{1.F, 0.F, 3.F});

  const vx::counters cost = cost_of([&] {
    c += element_prod(b, a);
    c -= b;
  });
  CHECK(cost.launches == 2);
  CHECK(cost.allocations == 0);
  CHECK(entries_of(c) == std::vector{1.F, 0.F, 5.F});
}

TEST_CASE("our results and ViennaCL's calls work on each other, in order", "[bridge]") {
  const auto mask = device_vector({true, false, true});
  viennacl::vector<float> x = viennacl::scalar_vector<float>(3, 2);
  viennacl::vector<float> y = element_prod(x, mask);
  x = x + y;
  static_assert(!vx::expression<decltype(x + y)> && !vx::expression<decltype(element_prod(x, y))>);
  y += element_prod(x, !mask);
  std::vector<float> host(3);
  viennacl::copy(y, host);
  CHECK(host == std::vector{2.F, 2.F, 2.F});
  CHECK(entries_of(x) == std::vector{4.F, 2.F, 4.F});
  const viennacl::scalar<float> factor = 3;
  CHECK(entries_of(vx::lazy(x) * factor) == std::vector{12.F, 6.F, 12.F});
}

TEMPLATE_TEST_CASE("a new matrix has its declared order and zero padding", "[bridge][forms]",
                   row_major, column_major) {
  const Eigen::MatrixXf a = random_matrix<float>(5, 37, 1);
  const viennacl::matrix<float, TestType> C = vx::lazy(vx::to_device(a)) * 0 + 1;
  CHECK(C.row_major() == std::is_same_v<TestType, row_major>);
  std::vector<float> stored(C.internal_size());
  viennacl::backend::memory_read(C.handle(), 0, stored.size() * sizeof(float), stored.data());
  CHECK(std::ranges::count(stored, 1.F) == a.size());
  CHECK(std::ranges::count(stored, 0.F) == std::ssize(stored) - a.size());
  CHECK(stored[TestType::mem_index(4, 36, 128, 128)] == 1);
}

TEMPLATE_TEST_CASE("ranges and slices are operands and targets", "[bridge][forms]", row_major,
                   column_major) {
  Eigen::MatrixXf a = random_matrix<float>(90, 120, 1);
  Eigen::MatrixXf c = random_matrix<float>(90, 120, 2);
  Eigen::VectorXf x = random_vector<float>(200, 3);
  const host_mask r = random_matrix<bool>(35, 37, 4);
  const auto A = vx::to_device<TestType>(a);
  const auto R = vx::to_device(r);
  auto C = vx::to_device(c);
  auto X = vx::to_device(x);
  using Eigen::seqN;

  project(C, range(1, 36), range(3, 40)) +=
      element_prod(project(A, slice(2, 2, 35), slice(1, 3, 37)), R);
  c.block(1, 3, 35, 37) += r.select(a(seqN(2, 35, 2), seqN(1, 37, 3)), 0).matrix();
  project(C, slice(0, 2, 35), slice(5, 2, 37)) =
      element_prod(project(A, range(7, 42), range(9, 46)), R);
  c(seqN(0, 35, 2), seqN(5, 37, 2)) = r.select(a.block(7, 9, 35, 37), 0);
  CHECK(identical(vx::to_eigen(C), c));

  project(X, slice(100, 2, 35)) =
      prod(element_prod(project(A, range(7, 42), range(9, 46)), R), project(X, range(1, 38)));
  x(seqN(100, 35, 2)) = r.select(a.block(7, 9, 35, 37), 0).matrix() * x.segment(1, 37);
  CHECK(distance(vx::to_eigen(X), x) < 1e-5);
}

TEST_CASE("a mask is assigned to numbers as 0 and 1", "[bridge]") {
  auto x = device_vector({5.F, 5.F, 5.F});
  project(x, range(1, 3)) = device_vector({true, false});
  CHECK(entries_of(x) == std::vector{5.F, 1.F, 0.F});
  auto A = vx::to_device(Eigen::MatrixXf::Zero(2, 2));
  A = vx::to_device(host_mask::Identity(2, 2));
  CHECK(identical(vx::to_eigen(A), Eigen::MatrixXf::Identity(2, 2)));
}

TEST_CASE("an expression outlives its operands", "[bridge]") {
  const auto kept = element_prod(device_vector({1.F, 2.F}), device_vector({false, true}));
  const auto other = device_vector({7.F, 7.F});
  CHECK(entries_of(kept + other) == std::vector{7.F, 9.F});
}

TEST_CASE("unequal shapes throw and leave the target alone", "[bridge][errors]") {
  auto x = device_vector({1.F, 2.F, 3.F});
  const viennacl::vector<bool> four(4);
  const viennacl::matrix<bool> R(3, 4);
  auto A = vx::to_device(Eigen::MatrixXf::Ones(4, 3));
  CHECK_THROWS_WITH(x = element_prod(x, four),
                    "element_prod: the shapes differ: a vector of size 3 and a vector of size 4");
  CHECK_THROWS_WITH(
      x = !four,
      "assignment: the target is a vector of size 3, but the expression is a vector of size 4");
  CHECK_THROWS_WITH(x = prod(R, x), "prod: cannot multiply a 3 x 4 matrix by a vector of size 3");
  CHECK_THROWS_WITH(A -= R, mentions("operator-") && mentions("a 4 x 3 matrix and a 3 x 4 matrix"));
  CHECK_THROWS_AS(A = R, vx::shape_error);
  CHECK_THROWS_AS(project(x, range(0, 0)) = !four, vx::shape_error);
  CHECK_THROWS_WITH(vx::lazy(project(x, range(100, 200))),
                    mentions("needs 800 bytes, but its buffer has 512"));
  CHECK(entries_of(x) == std::vector{1.F, 2.F, 3.F});
  CHECK(identical(vx::to_eigen(A), Eigen::MatrixXf::Ones(4, 3)));
}

TEST_CASE("operands from two contexts throw, and results follow their operands",
          "[bridge][errors]") {
  auto x = device_vector({1.F, 2.F});
  constexpr long own_id = 7;
  viennacl::ocl::setup_context(own_id, viennacl::ocl::current_device());
  viennacl::ocl::switch_context(own_id);
  const auto elsewhere = device_vector({true, false});
  const std::string name = vx::use_device().name;

  CHECK_THROWS_WITH(x = element_prod(x, elsewhere),
                    mentions("element_prod: the operands are in two") && mentions(name));
  CHECK_THROWS_AS(x = !elsewhere, vx::context_error);
  CHECK(entries_of(x) == std::vector{1.F, 2.F});

  const viennacl::vector<float> result = !elsewhere;
  CHECK(&result.handle().opencl_handle().context() == &viennacl::ocl::get_context(own_id));
  CHECK(entries_of(result) == std::vector{0.F, 1.F});

  const viennacl::vector<float> on_host(2, viennacl::context(viennacl::MAIN_MEMORY));
  CHECK_THROWS_AS(x = vx::lazy(on_host), vx::context_error);
}
