// Lets one CPU stand in for other devices. Defining clGetDeviceInfo in the test program overrides
// the OpenCL loader's, and VX_TEST_DISGUISE lists what to report falsely:
//   gpu      a GPU, so that the GPU forms run
//   cpu      a CPU, so that Oclgrind runs the CPU forms
//   small    64 work-items a group and 8 KiB of local memory
//   narrow   128-bit vectors
//   no-fp64  no double precision

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "support/interposing.hpp"
#include "viennacl_ext/runtime/opencl.hpp"

namespace {

bool disguised_as(std::string_view trait) {
  const char* traits = std::getenv("VX_TEST_DISGUISE");
  return traits != nullptr && std::string_view(traits).find(trait) != std::string_view::npos;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, std::size_t size, void* answer,
                       std::size_t* answer_size) {
  static const auto real = REAL(clGetDeviceInfo);
  const cl_int status = real(device, key, size, answer, answer_size);
  if (status != CL_SUCCESS || answer == nullptr) return status;

  const auto report = [&](std::string_view trait, cl_device_info about, auto value) {
    if (key == about && disguised_as(trait)) std::memcpy(answer, &value, sizeof value);
  };
  report("cpu", CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_CPU});
  report("gpu", CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU});
  report("gpu", CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{48 << 10});
  report("small", CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{8 << 10});
  report("small", CL_DEVICE_MAX_WORK_GROUP_SIZE, std::size_t{64});
  report("narrow", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, cl_uint{4});
  if (key == CL_DEVICE_EXTENSIONS && disguised_as("no-fp64")) {
    if (char* name = std::strstr(static_cast<char*>(answer), "cl_khr_fp64")) {
      std::fill_n(name, 11, ' ');
    }
  }
  return status;
}
