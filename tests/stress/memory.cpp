#include <malloc.h>

#include "support/lists.hpp"
#include "viennacl_ext/codegen/execute.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace {

vx::runtime::queue& current_queue() {
  return vx::bridge::queue_of(viennacl::ocl::current_context());
}

std::size_t held_on_device() {
  return vx::runtime::device_memory::of(current_queue().device()).held_bytes();
}

std::size_t held_on_host() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace

TEST_CASE("a million statements leak nothing", "[stress][large][repetitive]") {
  auto x = device_vector({0, 0, 0});
  auto reversed = vx::project(x, slice(2, -1, 3));
  // Of a thousand statements, some take temporaries, a new container, an upload or a download.
  const auto run_thousands = [&](int thousands) {
    for (int round = 0; round < thousands; ++round) {
      for (int n = 0; n < 970; ++n) x = vx::lazy(x) + 1;
      for (int n = 0; n < 10; ++n) {
        const viennacl::vector<int> fresh = vx::lazy(x) + 1;
        x = fresh - vx::lazy(device_vector({1, 1, 1}));
        x = reversed;
      }
      vx::to_eigen(x);
    }
  };
  run_thousands(20);
  const std::size_t host = held_on_host(), device = held_on_device();
  run_thousands(1000);
  CHECK(entries_of(x) == std::vector(3, 970 * 1020));
  // Less than a byte for each statement.
  CHECK(held_on_host() < host + 1'000'000);
  // A driver may free the last few containers later.
  CHECK(held_on_device() < device + std::size_t{20} * 512);
}

TEST_CASE("statements that are new each time do not pile up", "[stress][large][repetitive]") {
  auto A = vx::to_device(Eigen::Matrix2i::Zero());
  // Each number spells another tree, though they all have one kernel.
  const auto run = [&](std::size_t first, std::size_t count) {
    for (std::size_t number = first; number < first + count; ++number) {
      vx::any_matrix<int> tree = vx::lazy(A) + 1;
      for (std::size_t bit = 0; bit < 14; ++bit) {
        const auto same = vx::trans(vx::trans(tree));
        tree = same;
        if ((number >> bit & 1) != 0) tree = vx::trans(vx::trans(same));
      }
      A = tree;
    }
    vx::finish();
  };
  constexpr std::size_t plans = vx::codegen::most_plans;
  run(0, plans);
  const std::size_t full = held_on_host();
  run(plans, 2 * plans);
  CHECK(held_on_host() < full + 1'000'000);
  CHECK(identical(vx::to_eigen(A), Eigen::Matrix2i::Constant(3 * plans)));
}
