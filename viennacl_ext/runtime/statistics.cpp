#include "viennacl_ext/runtime/statistics.hpp"

#include <atomic>

#include "viennacl_ext/runtime/process.hpp"

namespace viennacl::ext {

counters statistics() {
  auto& totals = runtime::process_wide<counters>();
  const auto read = [](std::uint64_t& total) { return std::atomic_ref(total).load(); };
  return {read(totals.launches), read(totals.allocations), read(totals.allocated_bytes),
          read(totals.builds),   read(totals.cache_loads), read(totals.waits)};
}

void runtime::count(std::uint64_t counters::*counter, std::uint64_t amount) {
  std::atomic_ref(process_wide<counters>().*counter).fetch_add(amount, std::memory_order_relaxed);
}

}  // namespace viennacl::ext
