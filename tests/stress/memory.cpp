#include <malloc.h>

#include <deque>

#include "support/lists.hpp"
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

// It runs alone and, on PoCL, with a small limit.
TEST_CASE("running out of device memory is an error, after which work goes on", "[.exhaustion]") {
  using vx::runtime::concat;
  const vx::device& device = current_queue().device();
  const std::size_t size = device.memory_bytes / 8 / 512 * 128;
  const auto x = device_vector({1.F, 2.F});

  viennacl::vector<float> unshaped;
  CHECK_THROWS_AS(unshaped = vx::broadcast(1.F, 9 * size), vx::memory_error);
  CHECK(unshaped.empty());

  std::deque<viennacl::vector<float>> hoard;
  const auto fill_up = [&] {
    while (hoard.size() < 9) hoard.emplace_back(vx::broadcast(1.F, size));
  };
  CHECK_THROWS_WITH(fill_up(), mentions(concat(4 * size, " bytes")) && mentions(device.name) &&
                                   mentions(concat(device.memory_bytes)));
  const std::size_t fitting = hoard.size();
  REQUIRE(fitting > 2);
  CHECK(entries_of(vx::lazy(x) * 2) == std::vector{2.F, 4.F});

  // A statement whose temporary finds no room writes nothing.
  auto& first = hoard.front();
  const auto reverse = [&] { first = vx::project(first, slice(size - 1, -1, size)) + 1; };
  CHECK_THROWS_AS(reverse(), vx::memory_error);
  CHECK(float(vx::max(first)) == 1);
  hoard.pop_back();
  reverse();
  CHECK(float(vx::min(first)) == 2);

  // That temporary is now idle, and gives way.
  CHECK_THROWS_AS(fill_up(), vx::memory_error);
  CHECK(hoard.size() == fitting);
}
