#include "viennacl_ext/runtime/fault_record.hpp"

#include <algorithm>
#include <array>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

/// Matches fault_t in skeletons/common.cl.
struct device_fault {
  enum : cl_int { none, bad_index, full_list, bad_probability } kind;
  std::array<cl_uint, 3> counters;
  cl_long found, limit;  ///< for a bad probability, its row and its column
};

std::exception_ptr error_for(const device_fault& fault) {
  if (fault.kind == device_fault::bad_probability) {
    return std::make_exception_ptr(
        argument_error(concat("an earlier statement needs probabilities, but the entry in row ",
                              fault.found, ", column ", fault.limit, " is NaN or outside [0, 1]")));
  }
  return std::make_exception_ptr(
      shape_error(fault.kind == device_fault::full_list
                      ? concat("an earlier statement found ", fault.found,
                               " entries for a list that holds ", fault.limit)
                      : concat("an earlier statement used the index ", fault.found,
                               ", but there are ", fault.limit, " entries")));
}

/// Unlike a std::thread::id, it is not used again when the thread has ended.
std::uint64_t thread_number() {
  static constinit std::atomic<std::uint64_t> threads = 0;
  thread_local const std::uint64_t number = threads++;
  return number;
}

}  // namespace

cl_mem fault_record::for_launch() {
  if (!memory_) {
    buffer memory = owner_.allocate(sizeof(device_fault));
    owner_.zero(memory.get(), sizeof(device_fault));
    memory_ = std::move(memory);
  }
  if (std::ranges::count(threads_, thread_number(), &launching_thread::number) == 0) {
    threads_.push_back({thread_number()});
    has_threads_ = true;
  }
  may_be_written_ = true;
  return memory_.get();
}

void fault_record::throw_if_any() {
  if (!has_threads_) return;
  const auto guard = owner_.lock();
  const std::exception_ptr found = take_from_device();
  std::exception_ptr thrown = found;
  for (launching_thread& thread : threads_) {
    if (!thread.owed) thread.owed = found;
    if (thread.number == thread_number()) thrown = std::exchange(thread.owed, nullptr);
  }
  std::erase_if(threads_, [](const launching_thread& thread) { return !thread.owed; });
  has_threads_ = !threads_.empty();
  if (thrown) std::rethrow_exception(thrown);
}

std::exception_ptr fault_record::take_from_device() {
  if (!std::exchange(may_be_written_, false)) return nullptr;
  device_fault fault{};
  check(clEnqueueReadBuffer(owner_.get(), memory_.get(), CL_TRUE, 0, sizeof fault, &fault, 0,
                            nullptr, nullptr),
        "downloading");
  if (fault.kind == device_fault::none) return nullptr;
  owner_.zero(memory_.get(), sizeof fault);
  return error_for(fault);
}

}  // namespace viennacl::ext::runtime
