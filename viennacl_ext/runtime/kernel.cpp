#include "viennacl_ext/runtime/kernel.hpp"

#include <algorithm>

#include "viennacl_ext/runtime/program.hpp"
#include "viennacl_ext/runtime/statistics.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::runtime {

kernel::kernel(cl_context context, const device& target, const std::string& source) {
  const program built = build_program(context, target, source);
  cl_int status = CL_SUCCESS;
  handle_ = decltype(handle_)(clCreateKernel(built.get(), "statement", &status));
  check(status, "creating a kernel");
  // NVIDIA's driver answers 256 for every kernel, and runs the larger groups that they declare.
  largest_group_ = target.platform.starts_with("NVIDIA")
                       ? target.max_group_size
                       : query<std::size_t>(clGetKernelWorkGroupInfo, handle_.get(), target.id,
                                            cl_kernel_work_group_info{CL_KERNEL_WORK_GROUP_SIZE});
}

void kernel::require_group(std::size_t work_items) const {
  if (work_items > largest_group_) throw group_too_large(work_items, largest_group_);
}

void kernel::push_bytes(const void* bytes, std::size_t size) {
  const cl_int status = clSetKernelArg(handle_.get(), next_argument_, size, bytes);
  next_argument_ = status == CL_SUCCESS ? next_argument_ + 1 : 0;
  check(status, "setting a kernel argument");
}

void kernel::push_if_changed(std::span<const std::uint64_t> words) {
  if (std::ranges::equal(words, last_words_)) {
    ++next_argument_;
    return;
  }
  last_words_.clear();
  push_bytes(words.data(), words.size_bytes());
  last_words_.assign(words.begin(), words.end());
}

void kernel::launch(cl_command_queue queue, std::size_t groups, std::size_t group_size) {
  next_argument_ = 0;
  const std::size_t items = groups * group_size;
  check(clEnqueueNDRangeKernel(queue, handle_.get(), 1, nullptr, &items, &group_size, 0, nullptr,
                               nullptr),
        "launching a kernel");
  count(&counters::launches);
}

}  // namespace viennacl::ext::runtime
