#include "viennacl_ext/io/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <vector>

namespace viennacl::ext::io {

std::size_t usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<std::size_t>(CPU_COUNT(&allowed));
}

void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t turn = next++; turn < count; turn = next++) {
      try {
        work(turn);
      } catch (...) {
        failures[turn] = std::current_exception();
        next = count;
      }
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(count, usable_cores())) {
    helpers.push_back(std::async(take_turns));
  }
  take_turns();
  for (const std::future<void>& helper : helpers) helper.wait();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::size_t parts_for(std::size_t size, std::size_t least) {
  return std::clamp<std::size_t>(size / least, 1, usable_cores());
}

void for_ranges_in_parallel(std::size_t size,
                            const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t parts = parts_for(size, 1 << 17);
  for_each_in_parallel(
      parts, [&](std::size_t part) { work(size * part / parts, size * (part + 1) / parts); });
}

}  // namespace viennacl::ext::io
