// ViennaCL reads and releases buffers in inline code that offers no hook. So the library defines
// those two OpenCL functions itself and passes the calls on to the loader. They are hidden, which
// confines them to the program or plug-in that links the library.

#include <dlfcn.h>

#include "viennacl_ext/runtime/ledger.hpp"
#include "viennacl_ext/runtime/opencl.hpp"
#include "viennacl_ext/runtime/queue.hpp"

#define VIENNACL_EXT_FROM_LOADER(function) \
  reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace runtime = viennacl::ext::runtime;

cl_int runtime::release_buffer(cl_mem memory) {
  static const auto release = VIENNACL_EXT_FROM_LOADER(clReleaseMemObject);
  return release(memory);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

[[gnu::visibility("hidden")]] cl_int clReleaseMemObject(cl_mem memory) {
  if (!runtime::is_forked) runtime::ledger::get().note_release(memory);
  return runtime::release_buffer(memory);
}

/// A read that waits throws what the queue's kernels have recorded, like any other wait.
[[gnu::visibility("hidden")]] cl_int clEnqueueReadBuffer(cl_command_queue commands, cl_mem memory,
                                                         cl_bool waits, std::size_t offset,
                                                         std::size_t bytes, void* host,
                                                         cl_uint events, const cl_event* awaited,
                                                         cl_event* done) {
  static const auto read = VIENNACL_EXT_FROM_LOADER(clEnqueueReadBuffer);
  if (runtime::is_forked) runtime::throw_forked();
  const cl_int status = read(commands, memory, waits, offset, bytes, host, events, awaited, done);
  if (waits && status == CL_SUCCESS) {
    if (runtime::queue* known = runtime::queue::find(commands)) known->throw_recorded_fault();
  }
  return status;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#undef VIENNACL_EXT_FROM_LOADER
