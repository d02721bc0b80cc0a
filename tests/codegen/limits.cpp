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
