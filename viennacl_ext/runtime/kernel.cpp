#include "viennacl_ext/runtime/kernel.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/statistics.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {

kernel::kernel(cl_context context, const device& target, const std::string& source) {
  cl_int status = CL_SUCCESS;
  const char* text = source.c_str();
  const handle<cl_program, clRetainProgram, clReleaseProgram> program(
      clCreateProgramWithSource(context, 1, &text, nullptr, &status));
  check(status, "creating a program");

  // Without -w, some drivers print their warning counts on the user's terminal.
  const std::string options =
      concat("-cl-std=CL1.2 -w",
             target.has_exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
  count(&counters::builds);
  status = clBuildProgram(program.get(), 1, &target.id, options.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) {
    const std::string log = query_text(clGetProgramBuildInfo, program.get(), target.id,
                                       cl_program_build_info{CL_PROGRAM_BUILD_LOG});
    throw device_error(concat("building a kernel for ", target.name, " failed (OpenCL error ",
                              status, ")\n", log, "\nThe source:\n", source));
  }
  handle_ = decltype(handle_)(clCreateKernel(program.get(), "statement", &status));
  check(status, "creating a kernel");
}

void kernel::push_bytes(const void* bytes, std::size_t size) {
  const cl_int status = clSetKernelArg(handle_.get(), next_argument_, size, bytes);
  next_argument_ = status == CL_SUCCESS ? next_argument_ + 1 : 0;
  check(status, "setting a kernel argument");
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
