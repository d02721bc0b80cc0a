#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <string>
#include <unordered_map>

#include "viennacl_ext/runtime/buffer_pool.hpp"
#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/kernel.hpp"
#include "viennacl_ext/runtime/opencl.hpp"
#include "viennacl_ext/runtime/upload_ring.hpp"

namespace viennacl::ext::runtime {

/// Equally spaced lines of bytes in a buffer, and their spacing on the host.
struct region {
  std::size_t offset = 0;
  std::size_t line_bytes = 0;
  std::size_t lines = 1;
  std::size_t device_pitch = 0;
  std::size_t host_pitch = 0;
};

/// An in-order command queue and what is kept for it: kernels, temporaries, staged uploads.
class queue {
 public:
  /// The state of `commands`, which is made on first use and lasts until the program ends.
  static queue& of(cl_command_queue commands);

  const ext::device& device() const { return device_; }
  cl_command_queue get() const { return commands_.get(); }

  buffer allocate(std::size_t bytes) const;
  void zero(cl_mem memory, std::size_t bytes) const;
  /// The host memory is free again on return, yet small writes do not wait for the device.
  void write(cl_mem memory, const region& where, const void* host);
  /// These two wait, and then throw if a kernel has recorded a fault.
  void read(cl_mem memory, const region& where, void* host);
  void finish();
  buffer_pool::lease borrow(std::size_t bytes) { return pool_.borrow(bytes); }

  /// Guards kernel_for(), fault_record() and the kernels' arguments.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }
  kernel& kernel_for(const std::string& source);
  /// Where a kernel that is about to be launched records a bad index or probability, or a full
  /// list.
  cl_mem fault_record();

 private:
  explicit queue(cl_command_queue commands);

  void throw_recorded_fault();

  handle<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue> commands_;
  cl_context context_;
  ext::device device_;
  std::mutex mutex_;
  std::unordered_map<std::string, kernel> kernels_;
  buffer_pool pool_{*this};
  upload_ring uploads_;
  buffer fault_record_;
  std::atomic<bool> may_hold_fault_ = false;
};

}  // namespace viennacl::ext::runtime
