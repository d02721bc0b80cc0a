#include "viennacl_ext/runtime/device.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cstdio>
#include <ostream>
#include <tuple>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/process.hpp"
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

std::string about(cl_device_id id, cl_device_info key) {
  return runtime::query_text(clGetDeviceInfo, id, key);
}

std::string about_platform(cl_device_id id, cl_platform_info key) {
  const auto platform =
      runtime::query<cl_platform_id>(clGetDeviceInfo, id, cl_device_info{CL_DEVICE_PLATFORM});
  return runtime::query_text(clGetPlatformInfo, platform, key);
}

/// The first "major.minor" in a text such as "OpenCL C 1.2 PoCL"; zeros if there is none.
std::pair<int, int> version_in(const std::string& text) {
  std::pair<int, int> version{};
  std::sscanf(text.c_str() + std::min(text.find_first_of("0123456789"), text.size()), "%d.%d",
              &version.first, &version.second);
  return version;
}

std::string obstacle_of(cl_device_id id) {
  const auto holds = [id](cl_device_info key) {
    return runtime::query<cl_bool>(clGetDeviceInfo, id, key) == CL_TRUE;
  };
  constexpr std::pair needed(1, 2);
  // An OpenCL 1.0 device cannot be asked for the version of its language.
  for (const cl_device_info key :
       std::array<cl_device_info, 2>{CL_DEVICE_VERSION, CL_DEVICE_OPENCL_C_VERSION}) {
    const auto version = version_in(about(id, key));
    if (version < needed) {
      return concat("it offers OpenCL ", version.first, '.', version.second, ", and 1.2 is needed");
    }
  }
  if (!holds(CL_DEVICE_AVAILABLE)) return "its driver reports it as not available";
  if (!holds(CL_DEVICE_COMPILER_AVAILABLE)) return "its driver has no compiler";
  if (holds(CL_DEVICE_ENDIAN_LITTLE) != (std::endian::native == std::endian::little)) {
    return "its byte order is not the host's";
  }
  if (about(id, CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE" &&
      about(id, CL_DEVICE_EXTENSIONS).find("cles_khr_int64") == std::string::npos) {
    return "it has no 64-bit integers";
  }
  if (about(id, CL_DEVICE_NAME).starts_with("llvmpipe") &&
      version_in(about(id, CL_DRIVER_VERSION)).first < 25) {
    return "llvmpipe silently ends loops after 65535 turns, which gives wrong results; use PoCL, "
           "or Mesa 25 or later";
  }
  return {};
}

/// Discrete GPUs first, then integrated ones, then whatever has the most cycles to offer.
auto merit(const device& rated) {
  const bool gpu = rated.kind == device_kind::gpu;
  return std::tuple(gpu, gpu && !rated.shares_host_memory, rated.compute_units * rated.clock_mhz);
}

enum class match { none, platform, name, name_and_platform, whole };

match match_of(const std::string& selector, std::size_t index) {
  using runtime::lower_case;
  const device& candidate = devices()[index];
  const auto whole_if = [](bool meant) { return meant ? match::whole : match::none; };
  if (selector.empty()) return match::whole;
  if (selector == "gpu" || selector == "cpu") return whole_if(selector == name_of(candidate.kind));
  // One or two digits are an index; more are part of a name such as "4090".
  if (selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos) {
    return whole_if(std::stoul(selector) == index);
  }
  if (lower_case(candidate.name) == selector) return match::whole;
  const auto is_in = [&](const std::string& text) {
    return lower_case(text).find(selector) != std::string::npos;
  };
  const bool in_platform =
      is_in(candidate.platform) || is_in(about_platform(candidate.id, CL_PLATFORM_VENDOR));
  if (is_in(candidate.name)) return in_platform ? match::name_and_platform : match::name;
  return in_platform ? match::platform : match::none;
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
  const auto rank = [&](std::size_t index) {
    const device& candidate = devices()[index];
    const match found = match_of(wanted, index);
    // A device that is named whole is never replaced by another.
    return std::tuple(found == match::whole, found != match::none && candidate.obstacle.empty(),
                      found, merit(candidate));
  };
  std::size_t best = 0;
  std::string choices;
  for (std::size_t index = 0; index < devices().size(); ++index) {
    const device& candidate = devices()[index];
    choices += concat("\n  ", index, ": ", candidate.name, " (", name_of(candidate.kind), ", ",
                      candidate.platform, ")");
    if (rank(index) > rank(best)) best = index;
  }
  if (match_of(wanted, best) == match::none) {
    throw device_error(concat("no device matches \"", selector, "\"; there are:", choices));
  }
  runtime::require_usable(devices()[best]);
  return devices()[best];
}

device runtime::describe_device(cl_device_id id) {
  watch_for_forks();
  const auto ask = [id]<class Value>(Value, cl_device_info key) {
    return query<Value>(clGetDeviceInfo, id, key);
  };
  const cl_device_type type = ask(cl_device_type{}, CL_DEVICE_TYPE);
  device_kind kind = device_kind::accelerator;
  if (type & CL_DEVICE_TYPE_CPU) kind = device_kind::cpu;
  if (type & CL_DEVICE_TYPE_GPU) kind = device_kind::gpu;
  const cl_device_fp_config floats = ask(cl_device_fp_config{}, CL_DEVICE_SINGLE_FP_CONFIG);
  return {
      .id = id,
      .name = about(id, CL_DEVICE_NAME),
      .platform = about_platform(id, CL_PLATFORM_NAME),
      .obstacle = obstacle_of(id),
      .kind = kind,
      .has_fp64 = about(id, CL_DEVICE_EXTENSIONS).find("cl_khr_fp64") != std::string::npos,
      .has_exact_division = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
      .has_subnormal_floats = (floats & CL_FP_DENORM) != 0,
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

void runtime::require_usable(const device& target) {
  if (target.obstacle.empty()) return;
  throw device_error(
      concat(target.name, " (", target.platform, ") cannot be used: ", target.obstacle));
}

void runtime::require_a_device() {
  if (!devices().empty()) return;
  throw device_error(
      "no OpenCL device was found. Install your GPU vendor's OpenCL driver or, to run on the CPU, "
      "PoCL (on Debian and Ubuntu: sudo apt install pocl-opencl-icd). If a driver is installed, "
      "vx-devices says why it is not found.");
}

}  // namespace viennacl::ext
