#include <map>
#include <numeric>

#include "support/testing.hpp"
#include "viennacl_ext/primitives.hpp"

// After ours, which chooses the OpenCL version.
#include <viennacl/compressed_matrix.hpp>

TEST_CASE("scans add up any vector, in place or inside a statement",
          "[primitives][forms][limits]") {
  for (const std::size_t size : {0, 1, 2049, 17'000}) {
    const Eigen::VectorXi x = random_vector<int>(size, 1);
    std::vector<std::int64_t> sums(size);
    std::inclusive_scan(x.begin(), x.end(), sums.begin(), std::plus(), std::int64_t{0});
    const auto X = vx::to_device(x);
    CHECK(entries_of(vx::inclusive_scan(X)) == sums);
    CHECK(entries_of(vx::exclusive_scan(X) + X) == sums);
  }
  auto y = device_vector({0.5F, 1.F, 2.F});
  y = vx::exclusive_scan(y);
  CHECK(entries_of(y) == std::vector{0.F, 0.5F, 1.5F});
  CHECK(cost_of([&] {
          CHECK(vx::explain(vx::exclusive_scan(y) * 2).routines.size() == 1);
        }).launches == 0);
}

TEST_CASE("long float scans stay accurate", "[primitives][large]") {
  const viennacl::vector<float> tenths = vx::broadcast(0.1F, 1 << 22);
  CHECK_AGREES(vx::inclusive_scan(tenths));
}

TEST_CASE("sorting is stable, with equal zeros and NaNs last", "[primitives][forms]") {
  auto keys = device_vector({2.F, -not_a_number, 0.F, -infinity, -0.F, 2.F, -1.F, infinity});
  CHECK(entries_of(vx::argsort(keys)) == std::vector<std::int64_t>{3, 6, 2, 4, 0, 5, 7, 1});
  auto values = device_vector({0, 1, 2, 3, 4, 5, 6, 7});
  const auto sorted = vx::sort_by_key(keys, values);
  CHECK(vx::explain(std::get<0>(sorted) + std::get<1>(sorted)).routines.size() == 1);
  vx::tie(keys, values) = sorted;
  CHECK(entries_of(values) == std::vector{3, 6, 2, 4, 0, 5, 7, 1});
  CHECK(entries_of(vx::project(keys, range(0, 2))) == std::vector{-infinity, -1.F});
  CHECK(vx::to_eigen(vx::sort(viennacl::vector<float>())).size() == 0);
  CHECK_THROWS_AS(vx::sort_by_key(keys, vx::indices(3)), vx::shape_error);
}

TEMPLATE_TEST_CASE("long vectors are sorted", "[primitives][forms][large]", std::int16_t,
                   std::uint64_t, double) {
  Eigen::VectorX<TestType> keys = random_vector<TestType>(140'001, 1);
  const auto K = vx::to_device(keys);
  CHECK_AGREES(vx::argsort(K));
  std::sort(keys.begin(), keys.end());
  CHECK(identical(vx::to_eigen(vx::sort(K)), keys));
}

TEST_CASE("a sparse matrix multiplies masks and expressions", "[primitives][forms][limits]") {
  Eigen::MatrixXf w = random_matrix<float>(300, 70, 1);
  w = (w.array() > 0.4F).select(w, 0);
  w.row(7).setZero();
  std::vector<std::map<unsigned, float>> rows(300);
  for (unsigned entry = 0; entry < 300 * 70; ++entry) {
    if (w(entry / 70, entry % 70) != 0) rows[entry / 70][entry % 70] = w(entry / 70, entry % 70);
  }
  viennacl::compressed_matrix<float> W;
  viennacl::copy(rows, W);
  const Eigen::VectorXd x = random_vector<double>(70, 2);
  const auto X = vx::to_device(x);
  const viennacl::vector<bool> positive = vx::lazy(X) > 0;
  CHECK_AGREES(prod(W, positive), w * (x.array() > 0).cast<float>().matrix());
  CHECK_AGREES(prod(W, vx::lazy(X) * 2) + 1, (w.cast<double>() * x * 2).array() + 1);
  CHECK_THROWS_WITH(prod(W, vx::indices(3)), mentions("cannot multiply a 300 x 70 matrix"));
}
