// Lets one CPU stand in for other devices. Defining clGetDeviceInfo in the test program overrides
// the OpenCL loader's, and VX_TEST_DISGUISE lists what to report falsely:
//   gpu      a GPU, so that the GPU forms run
//   cpu      a CPU, so that Oclgrind runs the CPU forms
//   small    64 work-items a group and 8 KiB of local memory
//   narrow   128-bit vectors
//   no-fp64  no double precision
//   picky    a driver that allows our kernels 32 work-items a group, fewer than its device
//   no-subnormals  floats that may be flushed to 0
//   first-outdated, first-unavailable, first-no-compiler, first-llvmpipe
//            flaws of the first device that is asked about

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "support/interposing.hpp"
#include "viennacl_ext/runtime/opencl.hpp"

std::atomic<int> flushes = 0;

namespace {

bool disguised_as(std::string_view trait) {
  const char* traits = std::getenv("VX_TEST_DISGUISE");
  return traits != nullptr && std::string_view(traits).find(trait) != std::string_view::npos;
}

constexpr std::size_t picky_group = 32;

bool is_picky_about(cl_kernel kernel) {
  static const bool is_picky = disguised_as("picky");
  return is_picky &&
         viennacl::ext::runtime::query_text(clGetKernelInfo, kernel,
                                            cl_kernel_info{CL_KERNEL_FUNCTION_NAME}) == "statement";
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, std::size_t size, void* answer,
                       std::size_t* answer_size) {
  static const auto real = REAL(clGetDeviceInfo);
  const cl_int status = real(device, key, size, answer, answer_size);
  if (status != CL_SUCCESS || answer == nullptr) return status;

  const auto report = [&](std::string_view trait, cl_device_info about, auto value) {
    if (key == about && disguised_as(trait))
      std::memcpy(answer, &value, std::min(size, sizeof value));
  };
  report("cpu", CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_CPU});
  report("gpu", CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU});
  report("gpu", CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{48 << 10});
  report("small", CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{8 << 10});
  report("small", CL_DEVICE_MAX_WORK_GROUP_SIZE, std::size_t{64});
  report("narrow", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, cl_uint{4});
  report("no-subnormals", CL_DEVICE_SINGLE_FP_CONFIG,
         cl_device_fp_config{CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN});
  static cl_device_id first = device;
  if (device == first) {
    report("first-", CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint{1000});  // It would be the default.
    report("first-outdated", CL_DEVICE_OPENCL_C_VERSION, std::to_array("OpenCL C 1.1"));
    report("first-unavailable", CL_DEVICE_AVAILABLE, cl_bool{CL_FALSE});
    report("first-no-compiler", CL_DEVICE_COMPILER_AVAILABLE, cl_bool{CL_FALSE});
    report("first-llvmpipe", CL_DEVICE_NAME, std::to_array("llvmpipe"));
  }
  if (key == CL_DEVICE_EXTENSIONS && disguised_as("no-fp64")) {
    if (char* name = std::strstr(static_cast<char*>(answer), "cl_khr_fp64")) {
      std::fill_n(name, 11, ' ');
    }
  }
  return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info key, std::size_t size, void* answer,
                                std::size_t* answer_size) {
  static const auto real = REAL(clGetKernelWorkGroupInfo);
  const cl_int status = real(kernel, device, key, size, answer, answer_size);
  if (key == CL_KERNEL_WORK_GROUP_SIZE && is_picky_about(kernel)) {
    std::memcpy(answer, &picky_group, sizeof picky_group);
  }
  return status;
}

cl_int clFlush(cl_command_queue queue) {
  static const auto real = REAL(clFlush);
  ++flushes;
  return real(queue);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const std::size_t* offset, const std::size_t* items,
                              const std::size_t* group, cl_uint waits, const cl_event* awaited,
                              cl_event* done) {
  static const auto real = REAL(clEnqueueNDRangeKernel);
  if (is_picky_about(kernel) && *group > picky_group) return CL_INVALID_WORK_GROUP_SIZE;
  return real(queue, kernel, dimensions, offset, items, group, waits, awaited, done);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
