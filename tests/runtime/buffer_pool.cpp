#include "viennacl_ext/runtime/buffer_pool.hpp"

#include "support/testing.hpp"
#include "viennacl_ext/runtime/queue.hpp"

TEST_CASE("a small temporary leaves a large idle buffer to the next large one", "[runtime]") {
  vx::runtime::buffer_pool pool(vx::bridge::queue_of(viennacl::ocl::current_context()));
  constexpr std::size_t small = 64, large = 1 << 24;
  pool.borrow(large);
  const vx::counters before = vx::statistics();
  for (int repetition = 0; repetition < 3; ++repetition) {
    const auto held = pool.borrow(small);
    pool.borrow(large);
  }
  CHECK((vx::statistics() - before).allocated_bytes == small);
}

TEST_CASE("temporaries of any sizes in turn are allocated once", "[runtime]") {
  vx::runtime::buffer_pool pool(vx::bridge::queue_of(viennacl::ocl::current_context()));
  const auto allocations_of_a_pass = [&] {
    const vx::counters before = vx::statistics();
    for (const std::size_t bytes : {64U, 1U << 24, 1U << 12, 1U << 23}) pool.borrow(bytes);
    return (vx::statistics() - before).allocations;
  };
  CHECK(allocations_of_a_pass() > 0);
  CHECK(allocations_of_a_pass() == 0);
}
