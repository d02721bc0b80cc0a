#include "viennacl_ext/runtime/program.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "viennacl_ext/runtime/disk_cache.hpp"
#include "viennacl_ext/runtime/environment.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/statistics.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

/// Through these, drivers take build options that OpenCL's queries do not show.
constexpr std::array driver_option_variables{"POCL_EXTRA_BUILD_FLAGS", "POCL_WORK_GROUP_METHOD",
                                             "OCLGRIND_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS",
                                             "AMD_OCL_BUILD_OPTIONS_APPEND"};

std::string build_options(const device& target) {
  // Without -w, some drivers print their warning counts on the user's terminal.
  return concat("-cl-std=CL1.2 -w",
                target.has_exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
}

cl_int build(const program& unbuilt, const device& target) {
  return clBuildProgram(unbuilt.get(), 1, &target.id, build_options(target).c_str(), nullptr,
                        nullptr);
}

program from_source(cl_context context, const device& target, const std::string& source) {
  cl_int status = CL_SUCCESS;
  const char* text = source.c_str();
  program compiled(clCreateProgramWithSource(context, 1, &text, nullptr, &status));
  check(status, "creating a program");
  count(&counters::builds);
  status = build(compiled, target);
  if (status != CL_SUCCESS) {
    const std::string log = query_text(clGetProgramBuildInfo, compiled.get(), target.id,
                                       cl_program_build_info{CL_PROGRAM_BUILD_LOG});
    throw device_error(concat("building a kernel for ", target.name, " failed (OpenCL error ",
                              status, ")\n", log, "\nThe source:\n", source));
  }
  return compiled;
}

/// Null if the driver rejects the binary.
program from_binary(cl_context context, const device& target, const std::string& binary) {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  program loaded(
      clCreateProgramWithBinary(context, 1, &target.id, &size, &bytes, nullptr, nullptr));
  if (!loaded || build(loaded, target) != CL_SUCCESS) return {};
  count(&counters::cache_loads);
  return loaded;
}

/// The array that clGetProgramInfo answers with; empty on failure.
template <class Value>
std::vector<Value> query_array(const program& asked, cl_program_info key) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a device is an opaque pointer.
  constexpr std::size_t value_bytes = sizeof(Value);
  std::size_t bytes = 0;
  if (clGetProgramInfo(asked.get(), key, 0, nullptr, &bytes) != CL_SUCCESS) return {};
  std::vector<Value> values(bytes / value_bytes);
  if (clGetProgramInfo(asked.get(), key, bytes, values.data(), nullptr) != CL_SUCCESS) return {};
  return values;
}

/// Empty if the driver offers none.
std::string binary_of(const program& built, const device& target) {
  const auto owners = query_array<cl_device_id>(built, CL_PROGRAM_DEVICES);
  const auto sizes = query_array<std::size_t>(built, CL_PROGRAM_BINARY_SIZES);
  // OpenCL promises a size for each device of the context, but PoCL lists only the one built for.
  const auto position = std::ranges::find(owners, target.id) - owners.begin();
  const std::size_t index = sizes.size() == 1 ? 0 : static_cast<std::size_t>(position);
  if (index >= sizes.size()) return {};

  // Room for all, since not every driver skips a null pointer as it should.
  std::vector<std::string> binaries(sizes.size());
  std::vector<char*> places(sizes.size());
  for (std::size_t each = 0; each < sizes.size(); ++each) {
    binaries[each].resize(sizes[each]);
    places[each] = binaries[each].data();
  }
  const cl_int status = clGetProgramInfo(built.get(), CL_PROGRAM_BINARIES,
                                         places.size() * sizeof(char*), places.data(), nullptr);
  return status == CL_SUCCESS ? std::move(binaries[index]) : std::string();
}

}  // namespace

program build_program(cl_context context, const device& target, const std::string& source,
                      disk_cache& cache) {
  const std::string key = program_key(target, source);
  if (const auto binary = cache.load(key)) {
    if (program loaded = from_binary(context, target, *binary)) return loaded;
  }
  program compiled = from_source(context, target, source);
  // Asking for a binary makes PoCL generate the code once more, so do not ask in vain.
  if (cache.obstacle()) return compiled;
  const std::string binary = binary_of(compiled, target);
  if (!binary.empty()) cache.store(key, binary);
  return compiled;
}

program build_program(cl_context context, const device& target, const std::string& source) {
  // Never destroyed: a global object's destructor may still run a new statement.
  static disk_cache& cache = *new disk_cache(disk_cache::from_environment());
  return build_program(context, target, source, cache);
}

std::string program_key(const device& target, const std::string& source) {
  const auto about_device = [&target](cl_device_info key) {
    return query_text(clGetDeviceInfo, target.id, key);
  };
  const std::string platform_version = query_text(
      clGetPlatformInfo,
      query<cl_platform_id>(clGetDeviceInfo, target.id, cl_device_info{CL_DEVICE_PLATFORM}),
      cl_platform_info{CL_PLATFORM_VERSION});
  std::string key =
      concat("platform ", target.platform, ", ", platform_version, "\ndevice ", target.name, ", ",
             about_device(CL_DEVICE_VERSION), "\ndriver ", about_device(CL_DRIVER_VERSION),
             "\noptions ", build_options(target), '\n');
  for (const char* variable : driver_option_variables) {
    const std::string value = environment_variable(variable);
    if (!value.empty()) key += concat(variable, '=', value, '\n');
  }
  return concat(key, '\n', source);
}

}  // namespace viennacl::ext::runtime
