#include "viennacl_ext/runtime/fault_record.hpp"

#include <algorithm>
#include <array>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/process.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

/// Matches fault_t in skeletons/common.cl.
struct device_fault {
  enum : cl_int { none, bad_index, full_list, bad_probability, bad_power, repeated_position } kind;
  std::array<cl_uint, 3> counters;
  cl_long first, second;  ///< the numbers of the message
};

template <class Error>
std::exception_ptr earlier_statement(const auto&... message) {
  return std::make_exception_ptr(Error(concat("an earlier statement ", message...)));
}

std::exception_ptr error_for(const device_fault& fault) {
  const auto [kind, counters, first, second] = fault;
  switch (kind) {
    case device_fault::none: break;
    case device_fault::bad_index:
      return earlier_statement<shape_error>("used the index ", first, ", but there are ", second,
                                            " entries");
    case device_fault::full_list:
      return earlier_statement<shape_error>("found ", first, " entries for a list that holds ",
                                            second);
    case device_fault::bad_probability:
      return earlier_statement<argument_error>("needs probabilities, but the entry in row ", first,
                                               ", column ", second, " is NaN or outside [0, 1]");
    case device_fault::bad_power:
      return earlier_statement<argument_error>(
          "raised the integer ", first, " to the power ", second,
          ", which gives no 64-bit integer; for a real power, make an operand floating");
    case device_fault::repeated_position:
      return earlier_statement<argument_error>("assigned through a list that has position ", first,
                                               " twice");
  }
  return nullptr;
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
  watch_for_exit();
  may_be_written_ = true;
  return memory_.get();
}

void fault_record::throw_if_any() {
  if (!has_threads_) return;
  const auto guard = owner_.lock();
  const std::exception_ptr found = kept_ ? std::exchange(kept_, nullptr) : take_from_device();
  std::exception_ptr thrown = found;
  for (launching_thread& thread : threads_) {
    if (!thread.owed) thread.owed = found;
    if (thread.number == thread_number()) thrown = std::exchange(thread.owed, nullptr);
  }
  std::erase_if(threads_, [](const launching_thread& thread) { return !thread.owed; });
  has_threads_ = !threads_.empty();
  if (thrown) std::rethrow_exception(thrown);
}

void fault_record::keep_for_exit() noexcept try {
  if (!kept_) kept_ = take_from_device();
} catch (...) {
  kept_ = std::current_exception();
}

std::exception_ptr fault_record::take_from_device() {
  if (!std::exchange(may_be_written_, false)) return nullptr;
  device_fault fault{};
  // A read that waited by itself would lead back here; see interposed.cpp.
  check(clEnqueueReadBuffer(owner_.get(), memory_.get(), CL_FALSE, 0, sizeof fault, &fault, 0,
                            nullptr, nullptr),
        "downloading");
  check(clFinish(owner_.get()), "waiting for the device");
  if (fault.kind != device_fault::none) owner_.zero(memory_.get(), sizeof fault);
  return error_for(fault);
}

}  // namespace viennacl::ext::runtime
