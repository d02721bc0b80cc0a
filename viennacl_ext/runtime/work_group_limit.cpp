#include "viennacl_ext/runtime/work_group_limit.hpp"

#include <algorithm>
#include <bit>

#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext {

using runtime::thread_group_limit;

work_group_limit::work_group_limit(std::size_t work_items) : outer_(thread_group_limit) {
  if (work_items == 0) throw argument_error("work_group_limit: a group needs at least 1 work-item");
  thread_group_limit = std::min(thread_group_limit, work_items);
}

work_group_limit::~work_group_limit() { thread_group_limit = outer_; }

std::size_t runtime::largest_group(const device& target) {
  return std::min(target.max_group_size, thread_group_limit);
}

runtime::group_too_large::group_too_large(std::size_t wanted, std::size_t most)
    : device_error(concat("launching a kernel: it needs groups of ", wanted,
                          " work-items, but the driver allows it ", most)),
      allowed(std::bit_floor(most)) {}

}  // namespace viennacl::ext
