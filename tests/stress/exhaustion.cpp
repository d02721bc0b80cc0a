// These run alone and, on PoCL, with a small limit.

#include <chrono>
#include <deque>
#include <thread>

#include "support/lists.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace {

/// Takes the device's memory, an eighth at a time.
struct hoarder {
  vx::runtime::queue& queue = vx::bridge::queue_of(viennacl::ocl::current_context());
  std::size_t size = queue.device().memory_bytes / 8 / 512 * 128;
  std::size_t bytes = size * sizeof(float);
  std::deque<viennacl::vector<float>> hoard;

  void take_one() { hoard.emplace_back(vx::broadcast(1.F, size)); }
  void take_too_many() {
    while (hoard.size() < 9) take_one();
  }
};

}  // namespace

TEST_CASE_METHOD(hoarder, "running out of device memory is an error, after which work goes on",
                 "[.exhaustion]") {
  using vx::runtime::concat;
  const auto x = device_vector({1.F, 2.F});

  viennacl::vector<float> unshaped;
  CHECK_THROWS_AS(unshaped = vx::broadcast(1.F, 9 * size), vx::memory_error);
  CHECK(unshaped.empty());

  CHECK_THROWS_WITH(take_too_many(), mentions(concat(bytes, " bytes")) &&
                                         mentions(queue.device().name) &&
                                         mentions(concat(queue.device().memory_bytes)));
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
  CHECK_THROWS_AS(take_too_many(), vx::memory_error);
  CHECK(hoard.size() == fitting);
}

TEST_CASE_METHOD(hoarder, "memory that is not needed is no cause for an error", "[.exhaustion]") {
  // Keeps the last eighth from fitting, which leaves room for small buffers.
  const auto x = device_vector({1.F, 2.F});
  REQUIRE_THROWS_AS(take_too_many(), vx::memory_error);

  SECTION("a buffer that the driver frees after its queue has finished") {
    auto in_use = vx::runtime::buffer::share(hoard.back().handle().opencl_handle().get());
    hoard.pop_back();
    queue.finish();
    const std::jthread driver([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      in_use = {};
    });
    CHECK_NOTHROW(take_one());
  }
  SECTION("a large idle temporary, when a small one is wanted") {
    hoard.pop_back();
    queue.borrow(bytes);
    const auto small = queue.borrow(4);
    CHECK_NOTHROW(take_one());
  }
}

TEST_CASE_METHOD(hoarder, "a full pool makes room for small temporaries", "[.exhaustion]") {
  queue.reclaim_memory();
  queue.borrow(queue.device().memory_bytes / 4);
  queue.borrow(4);
  CHECK(cost_of([&] { queue.borrow(4); }).allocations == 0);
}
