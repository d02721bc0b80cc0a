#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <vector>

#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::runtime {

class queue;

/// Where a queue's kernels, which cannot throw, record a bad index or probability, or a full list.
class fault_record {
 public:
  explicit fault_record(queue& owner) : owner_(owner) {}

  /// For a kernel that the calling thread is about to launch, under the queue's lock.
  cl_mem for_launch();
  /// For the end of a wait. A fault is thrown in the thread that waits first, and then in each one
  /// whose kernel may have recorded it.
  void throw_if_any();

 private:
  /// A thread that has launched such a kernel since it last waited.
  struct launching_thread {
    std::uint64_t number;
    std::exception_ptr owed = nullptr;
  };

  std::exception_ptr take_from_device();

  queue& owner_;
  buffer memory_;
  bool may_be_written_ = false;
  std::vector<launching_thread> threads_;
  std::atomic<bool> has_threads_ = false;
};

}  // namespace viennacl::ext::runtime
