#pragma once

#include <cstddef>

#include "viennacl_ext/runtime/device.hpp"

namespace viennacl::ext {

/// While it lives, this thread's statements use at most so many work-items in a group. An inner
/// limit can only lower an outer one.
class [[nodiscard]] work_group_limit {
 public:
  /// Throws an argument_error for 0.
  explicit work_group_limit(std::size_t work_items);
  work_group_limit(const work_group_limit&) = delete;
  work_group_limit& operator=(const work_group_limit&) = delete;
  ~work_group_limit();

 private:
  std::size_t outer_;
};

namespace runtime {
/// The lower of the device's limit and this thread's.
std::size_t largest_group(const device& target);
}  // namespace runtime

}  // namespace viennacl::ext
