#include "viennacl_ext/runtime/statistics.hpp"

#include <mutex>

namespace viennacl::ext {
namespace {

constinit std::mutex totals_mutex;
constinit counters totals;

}  // namespace

counters statistics() {
  const std::scoped_lock lock(totals_mutex);
  return totals;
}

void runtime::count(std::uint64_t counters::*counter, std::uint64_t amount) {
  const std::scoped_lock lock(totals_mutex);
  totals.*counter += amount;
}

}  // namespace viennacl::ext
