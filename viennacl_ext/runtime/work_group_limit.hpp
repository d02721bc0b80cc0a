#pragma once

#include <cstddef>
#include <cstdint>

#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/error.hpp"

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

inline constinit thread_local std::size_t thread_group_limit = SIZE_MAX;

/// The lower of the device's limit and this thread's.
std::size_t largest_group(const device& target);

/// A driver may allow a kernel smaller groups than its device, and says so once it has built it.
class group_too_large : public device_error {
 public:
  group_too_large(std::size_t wanted, std::size_t most);
  std::size_t allowed;
};

/// Does `work` again, in smaller groups, for as long as that is why it fails. It must be safe to
/// repeat from any point before its last launch.
auto in_groups_that_fit(const auto& work) -> decltype(work()) {
  try {
    return work();
  } catch (const group_too_large& refusal) {
    if (refusal.allowed == 0 || refusal.allowed >= thread_group_limit) throw;
    const work_group_limit smaller(refusal.allowed);
    return in_groups_that_fit(work);
  }
}

}  // namespace runtime

}  // namespace viennacl::ext
