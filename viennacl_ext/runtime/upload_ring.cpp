#include "viennacl_ext/runtime/upload_ring.hpp"

#include "viennacl_ext/runtime/statistics.hpp"

namespace viennacl::ext::runtime {
namespace {

void await(const event& awaited) {
  cl_event raw = awaited.get();
  const cl_event_info status = CL_EVENT_COMMAND_EXECUTION_STATUS;
  if (!raw || query<cl_int>(clGetEventInfo, raw, status) == CL_COMPLETE) return;
  count(&counters::waits);
  check(clWaitForEvents(1, &raw), "waiting for an upload");
}

}  // namespace

std::byte* upload_ring::reserve(cl_command_queue queue, std::size_t bytes) {
  if (used_ + bytes > half_bytes) {
    cl_event marker = nullptr;
    check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker), "uploading");
    halves_[current_].drained = event(marker);
    await(halves_[1 - current_].drained);
    current_ = 1 - current_;
    used_ = 0;
  }
  std::vector<std::byte>& memory = halves_[current_].memory;
  memory.resize(half_bytes);
  return memory.data() + std::exchange(used_, used_ + bytes);
}

}  // namespace viennacl::ext::runtime
