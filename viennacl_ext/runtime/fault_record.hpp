#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <vector>

#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::runtime {

class queue;

/// Unlike a std::thread::id, it is not used again when the thread has ended.
inline std::uint64_t thread_number() {
  static constinit std::atomic<std::uint64_t> threads = 0;
  thread_local const std::uint64_t number = threads++;
  return number;
}

/// Where a queue's kernels, which cannot throw, record a bad operand or a full list.
class fault_record {
 public:
  explicit fault_record(queue& owner) : owner_(owner) {}

  /// For a kernel that the calling thread is about to launch, under the queue's lock.
  cl_mem for_launch();
  /// For the end of a wait. A fault is thrown in the thread that waits first, and then in each one
  /// whose kernel may have recorded it.
  void throw_if_any();
  /// Reads a fault while the driver is still there, for the way out. It is kept() until a
  /// wait throws it.
  void keep_for_exit() noexcept;
  std::exception_ptr kept() const { return kept_; }

 private:
  /// A thread that has launched such a kernel since it last waited.
  struct launching_thread {
    std::uint64_t number;
    std::exception_ptr owed = nullptr;
  };

  std::exception_ptr take_from_device();

  queue& owner_;
  buffer memory_;
  std::exception_ptr kept_;
  bool may_be_written_ = false;
  std::vector<launching_thread> threads_;
  std::atomic<bool> has_threads_ = false;
};

}  // namespace viennacl::ext::runtime
