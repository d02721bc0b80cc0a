#include "viennacl_ext/runtime/device.hpp"

#include <algorithm>
#include <cctype>
#include <ostream>
#include <tuple>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext {
namespace {

using runtime::concat;

/// The result of a clGet*IDs function. They report "none" as a failure.
template <class Id, class Getter, class... Keys>
std::vector<Id> list_ids(Getter get, Keys... keys) {
  cl_uint count = 0;
  if (get(keys..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  runtime::check(get(keys..., count, ids.data(), nullptr), "listing OpenCL devices");
  return ids;
}

/// Discrete GPUs first, then integrated ones, then whatever has the most cycles to offer.
auto merit(const device& rated) {
  const bool gpu = rated.kind == device_kind::gpu;
  return std::tuple(gpu, gpu && !rated.shares_host_memory, rated.compute_units * rated.clock_mhz);
}

bool matches(const std::string& selector, std::size_t index) {
  const device& candidate = devices()[index];
  if (selector.empty()) return true;
  if (selector == "gpu" || selector == "cpu") return selector == name_of(candidate.kind);
  // One or two digits are an index; more are part of a name such as "4090".
  if (selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos) {
    return std::stoul(selector) == index;
  }
  return runtime::lower_case(candidate.name).find(selector) != std::string::npos;
}

}  // namespace

std::string_view name_of(device_kind kind) {
  if (kind == device_kind::gpu) return "gpu";
  return kind == device_kind::cpu ? "cpu" : "accelerator";
}

std::ostream& operator<<(std::ostream& out, const device& shown) {
  return out << shown.name << " (" << name_of(shown.kind) << ", " << shown.platform << ")";
}

const std::vector<device>& devices() {
  // Never destroyed: a static object's destructor may still run a statement.
  static const auto& all = *new std::vector<device>([] {
    std::vector<device> found;
    for (cl_platform_id platform : list_ids<cl_platform_id>(clGetPlatformIDs)) {
      for (cl_device_id id :
           list_ids<cl_device_id>(clGetDeviceIDs, platform, cl_device_type{CL_DEVICE_TYPE_ALL})) {
        found.push_back(runtime::describe_device(id));
      }
    }
    return found;
  }());
  return all;
}

const device& find_device(std::string_view selector) {
  runtime::require_a_device();
  const std::string wanted = runtime::lower_case(selector);
  const device* best = nullptr;
  std::string choices;
  for (std::size_t index = 0; index < devices().size(); ++index) {
    const device& candidate = devices()[index];
    choices += concat("\n  ", index, ": ", candidate.name, " (", name_of(candidate.kind), ")");
    if (matches(wanted, index) && (!best || merit(candidate) > merit(*best))) best = &candidate;
  }
  if (!best) {
    throw device_error(concat("no device matches \"", selector, "\"; there are:", choices));
  }
  return *best;
}

device runtime::describe_device(cl_device_id id) {
  const auto ask = [id]<class Value>(Value, cl_device_info key) {
    return query<Value>(clGetDeviceInfo, id, key);
  };
  const cl_device_type type = ask(cl_device_type{}, CL_DEVICE_TYPE);
  device_kind kind = device_kind::accelerator;
  if (type & CL_DEVICE_TYPE_CPU) kind = device_kind::cpu;
  if (type & CL_DEVICE_TYPE_GPU) kind = device_kind::gpu;
  return {
      .id = id,
      .name = query_text(clGetDeviceInfo, id, cl_device_info{CL_DEVICE_NAME}),
      .platform = query_text(clGetPlatformInfo, ask(cl_platform_id{}, CL_DEVICE_PLATFORM),
                             cl_platform_info{CL_PLATFORM_NAME}),
      .kind = kind,
      .has_fp64 = query_text(clGetDeviceInfo, id, cl_device_info{CL_DEVICE_EXTENSIONS})
                      .find("cl_khr_fp64") != std::string::npos,
      .has_exact_division = (ask(cl_device_fp_config{}, CL_DEVICE_SINGLE_FP_CONFIG) &
                             CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
      .shares_host_memory = ask(cl_bool{}, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE,
      .compute_units = ask(cl_uint{}, CL_DEVICE_MAX_COMPUTE_UNITS),
      .clock_mhz = std::max(ask(cl_uint{}, CL_DEVICE_MAX_CLOCK_FREQUENCY), 1U),
      .vector_bytes = ask(cl_uint{}, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) * sizeof(float),
      .max_group_size = ask(std::size_t{}, CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .local_memory_bytes = ask(cl_ulong{}, CL_DEVICE_LOCAL_MEM_SIZE),
      .cache_bytes = ask(cl_ulong{}, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
      .memory_bytes = ask(cl_ulong{}, CL_DEVICE_GLOBAL_MEM_SIZE),
      .buffer_bytes = ask(cl_ulong{}, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
  };
}

void runtime::throw_missing_fp64(std::string_view operation, const device& lacking) {
  throw device_error(concat(operation, ": double is needed, but ", lacking.name,
                            " has no double precision (cl_khr_fp64); use float"));
}

void runtime::require_a_device() {
  if (!devices().empty()) return;
  throw device_error(
      "no OpenCL device was found. Install your GPU vendor's OpenCL driver or, to run on the CPU, "
      "PoCL (on Debian and Ubuntu: sudo apt install pocl-opencl-icd). If a driver is installed, "
      "vx-devices says why it is not found.");
}

}  // namespace viennacl::ext
