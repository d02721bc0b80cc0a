#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "viennacl_ext/runtime/buffer_pool.hpp"
#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/device_memory.hpp"
#include "viennacl_ext/runtime/fault_record.hpp"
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
  /// Null if the library has not used `commands`.
  static queue* find(cl_command_queue commands);
  static std::vector<queue*> all();

  const ext::device& device() const { return device_; }
  cl_command_queue get() const { return commands_.get(); }

  /// If room is short, waits for the device and frees its idle temporaries before it throws.
  buffer allocate(std::size_t bytes) const;
  /// Does the same at once, in all queues of the device.
  void reclaim_memory() const;
  void zero(cl_mem memory, std::size_t bytes) const;
  /// The host memory is free again on return, yet small writes do not wait for the device.
  void write(cl_mem memory, const region& where, const void* host);
  /// These two wait, and then throw if a kernel has recorded a fault.
  void read(cl_mem memory, const region& where, void* host);
  void finish();
  void throw_recorded_fault() { faults_.throw_if_any(); }
  buffer_pool::lease borrow(std::size_t bytes) { return pool_.borrow(bytes); }

  /// Guards the kernels' arguments and the functions below.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }
  /// All who ask for one source share a kernel, which ends when the last of them lets go.
  std::shared_ptr<kernel> kernel_for(const std::string& source);
  cl_mem fault_record() { return faults_.for_launch(); }
  /// Ends a series of launches. Some drivers start nothing until they are told to.
  void submit();
  /// Waits on the way out of the process, when nobody can catch a fault any more.
  void settle() noexcept;
  std::exception_ptr unreported_fault() const { return faults_.kept(); }

 private:
  explicit queue(cl_command_queue commands);

  /// Null if there is still no room.
  buffer reclaim_and_allocate(std::size_t bytes) const;

  handle<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue> commands_;
  cl_context context_;
  ext::device device_;
  device_memory& memory_ = device_memory::of(device_);
  std::mutex mutex_;
  std::unordered_map<std::string, std::weak_ptr<kernel>> kernels_;
  buffer_pool pool_{*this};
  upload_ring uploads_;
  runtime::fault_record faults_{*this};
};

}  // namespace viennacl::ext::runtime
