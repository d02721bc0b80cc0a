#pragma once

#include <atomic>
#include <cstddef>

#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::runtime {

/// The buffers that this library has made on one device, in any context.
class device_memory {
 public:
  /// Made on first use, and never destroyed.
  static device_memory& of(const device& target);

  /// Null if there is no room. Drivers would rather hand out a buffer and fail when it is used.
  buffer try_allocate(cl_context context, cl_command_queue commands, std::size_t bytes);
  [[noreturn]] void throw_exhausted(std::size_t bytes) const;

  /// In buffers that the driver has not yet freed.
  std::size_t held_bytes() const { return held_bytes_; }

 private:
  class entry;

  explicit device_memory(device target) : device_(std::move(target)) {}

  device device_;
  std::atomic<std::size_t> held_bytes_ = 0;
};

}  // namespace viennacl::ext::runtime
