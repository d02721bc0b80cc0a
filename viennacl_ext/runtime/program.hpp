#pragma once

#include <string>

#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::runtime {

class disk_cache;

using program = handle<cl_program, clRetainProgram, clReleaseProgram>;

/// The program for one device of `context`: loaded from `cache`, or compiled and stored there.
/// A failed build throws a device_error with the compiler's log and the source.
program build_program(cl_context context, const device& target, const std::string& source,
                      disk_cache& cache);

/// Uses the cache that the environment selects at the first call.
program build_program(cl_context context, const device& target, const std::string& source);

/// All that a binary depends on: the platform, the device, the driver, the options and the source.
std::string program_key(const device& target, const std::string& source);

}  // namespace viennacl::ext::runtime
