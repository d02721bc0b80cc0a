#include "viennacl_ext/runtime/work_group_limit.hpp"

#include <algorithm>
#include <limits>

#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext {
namespace {

constinit thread_local std::size_t current_limit = std::numeric_limits<std::size_t>::max();

}  // namespace

work_group_limit::work_group_limit(std::size_t work_items) : outer_(current_limit) {
  if (work_items == 0) throw argument_error("work_group_limit: a group needs at least 1 work-item");
  current_limit = std::min(current_limit, work_items);
}

work_group_limit::~work_group_limit() { current_limit = outer_; }

std::size_t runtime::largest_group(const device& target) {
  return std::min(target.max_group_size, current_limit);
}

}  // namespace viennacl::ext
