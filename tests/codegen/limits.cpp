#include "support/testing.hpp"

namespace {

std::vector<viennacl::vector<int>> numbered_vectors(int count) {
  std::vector<viennacl::vector<int>> vectors(count);
  for (int index = 0; index < count; ++index) {
    vx::copy(Eigen::Vector3i(index, 1, -index), vectors[index]);
  }
  return vectors;
}

}  // namespace

TEST_CASE("a statement with 200 operands is split", "[codegen][forms][lengthy]") {
  auto vectors = numbered_vectors(200);
  const auto total = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return (vx::lazy(0) + ... + vectors[Index]);
  }
  (std::make_index_sequence<200>());
  CHECK(vx::explain(total).launches <= 10);
  vectors[0] = total;
  CHECK(entries_of(vectors[0]) == std::vector{19900, 200, -19900});
}

TEST_CASE("a statement can be put together at run time, with any number of scalars and sums",
          "[codegen]") {
  const auto vectors = numbered_vectors(60);
  vx::any_vector<int> terms = vectors[0];
  vx::any_scalar<long> sums = 0;
  for (int index = 1; index < 60; ++index) {
    terms = terms + vectors[index] + index;
    sums = sums + vx::max(vectors[index]);
  }
  CHECK(sum(terms) + sums == (59 * 60 / 2) * 4 + 60);
}

TEST_CASE("more targets than one kernel can take", "[codegen]") {
  auto vectors = numbered_vectors(16);
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    const auto copies = numbered_vectors(16);
    vx::tie(vectors[Index]...) = std::tuple(vx::lazy(vectors[15 - Index]) + copies[Index]...);
  }
  (std::make_index_sequence<16>());
  for (const auto& vector : vectors) CHECK(entries_of(vector) == std::vector{15, 2, -15});
}

TEST_CASE("a scoped limit caps the work-group size", "[codegen][forms]") {
  const auto A = vx::lazy(vx::to_device(random_matrix<float>(70, 70, 1)));
  const auto largest_group = [&] {
    return std::max(vx::explain(prod(A, A)).kernels.at(0).group_size,
                    vx::explain(row_sum(A)).kernels.at(0).group_size);
  };
  const std::size_t unlimited = largest_group();
  for (const std::size_t items : {100, 3}) {
    const vx::work_group_limit limit(items);
    const vx::work_group_limit looser(1000);
    CHECK(largest_group() <= items);
    CHECK_AGREES(row_sum(prod(A, A)));
  }
  CHECK(largest_group() == unlimited);
  CHECK_THROWS_AS(vx::work_group_limit(0), vx::argument_error);
}

TEST_CASE("steps that each use the last one several times are planned once each", "[codegen]") {
  const auto squares = device_vector({4.0, 9.0, 1e6});
  vx::any_vector<double> root = squares;
  for (int step = 0; step < 100; ++step) root = (root + vx::lazy(squares) / root) / 2;
  CHECK(entries_of(root) == std::vector{2.0, 3.0, 1000.0});

  vx::any_vector<int> doubled = device_vector({1, 3});
  for (int step = 0; step < 100; ++step) doubled = doubled + doubled - (doubled & 1);
  CHECK(vx::explain(doubled).launches == 1);
  CHECK_AGREES(doubled);
}

TEST_CASE("a shared expression is read along each of its axes", "[codegen]") {
  const vx::any_vector<int> x = vx::lazy(device_vector({1, 2})) * 10;
  const vx::any_matrix<int> table = vx::as_column(x) * 10 + vx::as_row(x) + vx::sum(x) / 30;
  CHECK(identical(vx::to_eigen(table - vx::trans(table) + table),
                  Eigen::Matrix2i{{111, 31}, {301, 221}}));
}

TEST_CASE("long and deep statements are cut into kernels", "[codegen][repetitive]") {
  const auto vectors = numbered_vectors(5000);
  vx::any_vector<int> total = vectors[0];
  for (std::size_t index = 1; index < vectors.size(); ++index) total = total + vectors[index];
  CHECK(vx::explain(total).launches <= 5000 / 20);

  vx::any_matrix<int> turned = vx::to_device(Eigen::Matrix2i{{1, 2}, {3, 4}});
  for (int step = 0; step < 100001; ++step) turned = vx::trans(turned);
  CHECK(identical(vx::to_eigen(turned), Eigen::Matrix2i{{1, 3}, {2, 4}}));

  vx::any_vector<int> multiple = vectors[1];
  for (int step = 1; step < 1200; ++step) multiple = multiple + vectors[1];
  CHECK(vx::explain(multiple).launches == 3);
  CHECK(entries_of(multiple) == std::vector{1200, 1200, -1200});
}
