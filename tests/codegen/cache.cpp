#include "support/allocations.hpp"
#include "support/testing.hpp"

TEST_CASE("a repeated statement allocates nothing on the host", "[codegen]") {
  const auto A = vx::to_device(random_matrix<float>(50, 50, 1));
  auto x = vx::to_device(random_vector<float>(50, 2));
  const auto allocations_of_step = [&](std::uint64_t draw) {
    const std::size_t before = host_allocations;
    x = element_tanh(prod(element_prod(A, vx::bernoulli(50, 50, 0.5, {.draw = draw})), x) * 0.5);
    return host_allocations - before;
  };
  CHECK(allocations_of_step(0) > 0);
  CHECK(allocations_of_step(1) == 0);
}

TEST_CASE("new values, sizes and seeds build nothing", "[codegen]") {
  const auto run = [](std::size_t size, float factor, float offset, std::uint64_t seed) {
    const auto x = vx::to_device(random_vector<float>(size, seed));
    return cost_of([&] {
      vx::to_eigen(element_prod(x, vx::bernoulli(size, factor, {.seed = seed})) * factor + offset);
    });
  };
  run(100, 0.5F, 2, 1);
  CHECK(new_kernels(run(5000, 0.25F, 0.25F, 2)) == 0);
}
