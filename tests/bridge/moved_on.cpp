// Expressions and views that are kept while their containers take other memory.

#include <map>

#include "support/lists.hpp"

// After ours, which chooses the OpenCL version.
#include <viennacl/compressed_matrix.hpp>

#define CHECK_STALE(...) CHECK_THROWS_WITH(__VA_ARGS__, mentions("out of date"))

TEST_CASE("what was made before a vector gave up its memory throws", "[bridge][errors]") {
  auto x = device_vector({1.F, 2.F, 3.F});
  auto other = device_vector({7.F, 8.F, 9.F});
  const auto twice = vx::lazy(x) * 2;
  const auto sums = vx::inclusive_scan(x);
  const vx::any_vector<float> erased = twice;
  auto ours = vx::project(x, range(0, 2));
  auto stock = viennacl::project(x, range(0, 2));
  float first = 1;

  SECTION("resize") { x.resize(300); }
  SECTION("resize within the padding") { x.resize(2); }
  SECTION("fast_swap") {
    viennacl::fast_swap(x, other);
    first = 7;
  }
  SECTION("switch_memory_context") {
    x.switch_memory_context(viennacl::context(viennacl::MAIN_MEMORY));
    x.switch_memory_context(viennacl::context());
  }
  CHECK_STALE(vx::to_eigen(twice));
  CHECK_STALE(vx::to_eigen(sums));
  CHECK_STALE(vx::to_eigen(erased));
  CHECK_STALE(vx::compare(twice));
  CHECK_STALE(vx::to_eigen(ours));
  CHECK_STALE(ours = 0);
  CHECK_STALE(vx::to_eigen(stock));
  CHECK_STALE(stock = vx::broadcast(0.F, 2));

  // What is made now works, be it a view or another container around the same buffer.
  const viennacl::vector<float> alias(x.handle().opencl_handle().get(), 1);
  CHECK(entries_of(alias) == std::vector{first});
  CHECK(entries_of(vx::lazy(viennacl::project(x, range(0, 1))) * 2) == std::vector{2 * first});
}

TEST_CASE("a kept expression sees new entries in the same memory", "[bridge]") {
  auto x = device_vector({1.F, 2.F});
  auto y = device_vector({7.F, 8.F});
  const auto twice = vx::lazy(x) * 2;
  std::swap(x, y);
  CHECK(entries_of(twice) == std::vector{14.F, 16.F});

  auto A = vx::to_device(Eigen::Matrix2f{{1, 2}, {3, 4}});
  const auto sums = vx::row_sum(A);
  A = trans(A);
  CHECK(entries_of(sums) == std::vector{4.F, 6.F});

  auto wide = vx::to_device(Eigen::MatrixXf::Zero(2, 3));
  const auto total = vx::sum(wide);
  wide = trans(vx::to_device(Eigen::MatrixXf::Ones(3, 2)));
  CHECK(float(total) == 6);
  wide = trans(wide);
  CHECK(identical(vx::to_eigen(wide), Eigen::MatrixXf::Ones(3, 2)));
  CHECK_STALE(float(total));
}

TEMPLATE_TEST_CASE("resizing keeps the entries that fit, and adds zeros", "[bridge]", row_major,
                   column_major) {
  const Eigen::MatrixXf a = random_matrix<float>(130, 5, 1);
  auto A = vx::to_device<TestType>(a);
  const auto kept = vx::row(A, 0);
  A.resize(3, 200);
  Eigen::MatrixXf expected = Eigen::MatrixXf::Zero(3, 200);
  expected.leftCols(5) = a.topRows(3);
  CHECK(identical(vx::to_eigen(A), expected));
  CHECK_STALE(vx::to_eigen(kept));

  auto x = device_vector({1, 2, 3});
  x.resize(2);
  x.resize(4);
  CHECK(entries_of(x) == std::vector{1, 2, 0, 0});
  x.resize(1, false);
  CHECK(entries_of(x) == std::vector{0});
}

TEST_CASE("a copy in the other storage order has the same entries", "[bridge]") {
  const Eigen::MatrixXf a = random_matrix<float>(3, 5, 1);
  const viennacl::matrix<float, column_major> copy = vx::to_device(a);
  CHECK(identical(vx::to_eigen(copy), a));
}

TEST_CASE("what was made before a mask gave up its memory throws", "[bridge][errors]") {
  viennacl::vector<bool> now(3), next(3);
  const auto flipped = !now;
  auto entry = now[0];
  SECTION("swap") { swap(now, next); }
  SECTION("std::swap") { std::swap(now, next); }
  SECTION("resize") { now.resize(4); }
  SECTION("a move, and then other contents") {
    const viennacl::vector<bool> taken = std::move(now);
    CHECK(entries_of(flipped) == std::vector{true, true, true});
    now = next;
  }
  CHECK_STALE(vx::to_eigen(flipped));
  CHECK_STALE(entry = true);
  CHECK(std::int64_t(vx::count(!now)) >= 3);
}

TEST_CASE("what was made of a list before it was replaced throws", "[bridge][errors]") {
  vx::list<int> found = vx::nonzero(device_vector({true, false}));
  const auto count = found.count();
  found = vx::nonzero(device_vector({true, true}));
  CHECK(int(count) == 2);
  found = vx::list<int>(5);
  CHECK_STALE(int(count));
}

TEST_CASE("a sparse product throws once its matrix is refilled, and outlives it",
          "[bridge][errors]") {
  using sparse = viennacl::compressed_matrix<float>;
  std::vector<std::map<unsigned, float>> host{{{0, 2}}, {{1, 3}}};
  auto W = std::make_unique<sparse>();
  viennacl::copy(host, *W);
  const auto ones = vx::broadcast(1.F, 2);
  const auto product = prod(*W, ones);

  SECTION("it lasts") {
    (*W)(0, 0) = 4;
    { const sparse shallow_copy = *W; }
    CHECK_AGREES(product);
    W.reset();
    CHECK(entries_of(product) == std::vector{4.F, 3.F});
    return;
  }
  SECTION("copy") { viennacl::copy(host, *W); }
  SECTION("a new entry") { (*W)(0, 1) = 0; }
  SECTION("reserve") { W->reserve(10); }
  SECTION("clear") { W->clear(); }
  SECTION("resize") { W->resize(3, 2, false); }
  CHECK_STALE(vx::to_eigen(product));
  CHECK_AGREES(prod(*W, ones));
}

TEST_CASE("ViennaCL's reads throw what our kernels recorded", "[bridge][errors]") {
  const viennacl::vector<int> picked = vx::gather(device_vector({10, 20}), device_vector({0, 7}));
  std::vector<int> host(2);
  SECTION("copy") { CHECK_THROWS_WITH(viennacl::copy(picked, host), mentions("the index 7")); }
  SECTION("an entry") { CHECK_THROWS_AS(int(picked[0]), vx::shape_error); }
  SECTION("a scalar") {
    CHECK_THROWS_AS(int(viennacl::scalar<int>(vx::max(picked))), vx::shape_error);
  }
  viennacl::copy(picked, host);
  CHECK(host == std::vector{10, 0});
}

#undef CHECK_STALE
