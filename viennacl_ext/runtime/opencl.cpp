#include "viennacl_ext/runtime/opencl.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

/// Words for the failures that a user can do something about.
std::string_view cause(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE: return "the device is not available";
    case CL_COMPILER_NOT_AVAILABLE: return "the device has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "the device is out of memory";
    case CL_OUT_OF_RESOURCES: return "the device is out of resources";
    case CL_OUT_OF_HOST_MEMORY: return "the host is out of memory";
    default: return "the driver refused";
  }
}

}  // namespace

void throw_opencl_error(cl_int status, std::string_view operation) {
  const std::string message =
      concat(operation, ": ", cause(status), " (OpenCL error ", status, ")");
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE) throw memory_error(message);
  throw device_error(message);
}

}  // namespace viennacl::ext::runtime
