#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "viennacl_ext/bridge/array.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::primitives {

/// A macro that a kernel is compiled with.
struct constant {
  std::string_view name;
  std::size_t value = 0;

  friend bool operator==(const constant&, const constant&) = default;
};

/// A kernel that works on arrays in memory. Its text sees the types $A and $B, the macros MODE and
/// GROUP_SIZE, and group_scan() for numbers of type `scanned`. All names must be literals.
struct fixed_kernel {
  std::string_view name;  ///< under kernels/, without ".cl"
  int mode = 0;
  codegen::element_type a = codegen::element_type::u32, b = a, scanned = codegen::element_type::u32;
  std::string (*definitions)(codegen::element_type a, std::size_t group_size) = nullptr;
  std::array<std::string_view, 4> includes{};  ///< files that go before it, named likewise
  std::array<constant, 8> constants{};

  friend bool operator==(const fixed_kernel&, const fixed_kernel&) = default;
};

/// 1 on a CPU, where a work-item takes a long run.
std::size_t group_size_for(const device& target);

/// Passes the fault record.
struct faults {};

/// Passes a number or a plain struct as it is.
template <class T>
struct by_value {
  T value;
};
template <class T>
by_value(T) -> by_value<T>;

/// Launches fixed kernels on a queue, building each once. Whoever makes one does so inside
/// runtime::in_groups_that_fit().
class launcher {
 public:
  /// `most_items` is a power of two.
  explicit launcher(runtime::queue& queue, std::size_t most_items = 256)
      : queue_(queue), group_size_(std::min(most_items, group_size_for(queue.device()))) {}

  runtime::queue& queue() const { return queue_; }
  std::size_t group_size() const { return group_size_; }
  bool on_cpu_form() const { return group_size_ == 1; }

  /// An array is passed as its buffer and its offset, and a size as a ulong.
  template <class... Arguments>
  void operator()(const fixed_kernel& which, std::size_t groups,
                  const Arguments&... arguments) const {
    const auto guard = queue_.lock();
    runtime::kernel& kernel = built(which);
    kernel.require_group(group_size_);
    if constexpr ((std::is_same_v<Arguments, faults> || ...)) queue_.fault_record();  // May throw.
    (push(kernel, arguments), ...);
    kernel.launch(queue_.get(), groups, group_size_);
    queue_.submit();
  }

 private:
  runtime::kernel& built(const fixed_kernel& which) const;

  static void push(runtime::kernel& kernel, std::size_t size) { kernel.push(cl_ulong{size}); }
  static void push(runtime::kernel& kernel, cl_mem buffer) { kernel.push(buffer); }
  static void push(runtime::kernel& kernel, const codegen::array_view& view) {
    kernel.push(view.buffer);
    kernel.push(cl_ulong{view.offset});
  }
  template <class T>
  static void push(runtime::kernel& kernel, const by_value<T>& passed) {
    kernel.push(passed.value);
  }
  void push(runtime::kernel& kernel, faults /*wanted*/) const {
    kernel.push(queue_.fault_record());
  }

  runtime::queue& queue_;
  std::size_t group_size_;
};

}  // namespace viennacl::ext::primitives
