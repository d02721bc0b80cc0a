#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::runtime {

/// A compiled kernel. Its arguments are shared state: hold the queue's lock from the first
/// argument to the launch.
class kernel {
 public:
  /// Takes OpenCL C whose entry point is named `statement` through build_program().
  kernel(cl_context context, const device& target, const std::string& source);

  /// Throws group_too_large if the driver allows this kernel fewer work-items than the device's.
  void require_group(std::size_t work_items) const;

  /// Sets the next argument. A launch starts again from the first.
  void push_bytes(const void* bytes, std::size_t size);
  template <class Value>
  void push(const Value& value) {
    push_bytes(&value, sizeof value);  // NOLINT(bugprone-sizeof-expression): cl_mem is a pointer.
  }

  /// Likewise for plain data, which the driver keeps, so that it is skipped if it has not changed.
  /// Only one argument of a kernel may be set this way.
  void push_if_changed(std::span<const std::uint64_t> words);

  void launch(cl_command_queue queue, std::size_t groups, std::size_t group_size);

 private:
  handle<cl_kernel, clRetainKernel, clReleaseKernel> handle_;
  std::size_t largest_group_ = 0;
  cl_uint next_argument_ = 0;
  std::vector<std::uint64_t> last_words_;
};

}  // namespace viennacl::ext::runtime
