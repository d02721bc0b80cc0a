#include "viennacl_ext/runtime/device_memory.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/process.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

/// Throws for any other failure.
bool lacks_room(cl_int status) {
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
      status == CL_INVALID_BUFFER_SIZE) {
    return true;
  }
  check(status, "allocating");
  return false;
}

}  // namespace

/// Counts some bytes as held for as long as it lives.
class device_memory::entry {
 public:
  entry(device_memory& owner, std::size_t bytes) : owner_(owner), bytes_(bytes) {
    owner_.held_bytes_ += bytes_;
  }
  entry(const entry&) = delete;
  entry& operator=(const entry&) = delete;
  ~entry() { owner_.held_bytes_ -= bytes_; }

 private:
  device_memory& owner_;
  std::size_t bytes_;
};

device_memory& device_memory::of(const device& target) {
  auto& [mutex, known] =
      process_wide<std::pair<std::mutex, std::map<cl_device_id, std::unique_ptr<device_memory>>>>();
  const std::scoped_lock lock(mutex);
  std::unique_ptr<device_memory>& memory = known[target.id];
  if (!memory) memory.reset(new device_memory(target));
  return *memory;
}

buffer device_memory::try_allocate(cl_context context, cl_command_queue commands,
                                   std::size_t bytes) {
  auto counted = std::make_unique<entry>(*this, bytes);
  // The system promises more of the host's memory than it has, and kills the process that takes it.
  if ((device_.shares_host_memory ? held_bytes() : bytes) > device_.memory_bytes) return {};

  cl_int status = CL_SUCCESS;
  buffer memory(clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status));
  if (lacks_room(status)) return {};
  // A GPU's driver finds the room when a buffer is first written.
  const cl_uchar zero = 0;
  if (!device_.shares_host_memory &&
      lacks_room(
          clEnqueueFillBuffer(commands, memory.get(), &zero, 1, 0, 1, 0, nullptr, nullptr))) {
    return {};
  }
  const auto forget = [](cl_mem /*freed*/, void* held) { delete static_cast<entry*>(held); };
  check(clSetMemObjectDestructorCallback(memory.get(), forget, counted.get()), "allocating");
  std::ignore = counted.release();
  return memory;
}

void device_memory::throw_exhausted(std::size_t bytes) const {
  throw memory_error(concat("allocating ", bytes, " bytes: ", device_.name,
                            " is out of memory. It has ", device_.memory_bytes,
                            " bytes, of which this library holds ", held_bytes(),
                            ", and promises buffers of up to ", device_.buffer_bytes));
}

}  // namespace viennacl::ext::runtime
