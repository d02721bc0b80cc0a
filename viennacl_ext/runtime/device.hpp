#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext {

enum class device_kind { cpu, gpu, accelerator };
std::string_view name_of(device_kind kind);

/// An OpenCL device and the limits that kernels are fitted to.
struct device {
  cl_device_id id = nullptr;
  std::string name;
  std::string platform;
  /// Why the library cannot run on it or refuses to; empty if it is usable.
  std::string obstacle{};
  device_kind kind = device_kind::cpu;
  bool has_fp64 = false;
  bool has_exact_division = false;    ///< can round float division and square roots correctly
  bool has_subnormal_floats = false;  ///< otherwise it may take them for 0
  bool shares_host_memory = false;
  std::size_t compute_units = 0;
  std::size_t clock_mhz = 0;
  std::size_t vector_bytes = 0;  ///< of a native vector of floats
  std::size_t max_group_size = 0;
  std::size_t local_memory_bytes = 0;
  std::size_t cache_bytes = 0;
  std::size_t memory_bytes = 0;
  std::size_t buffer_bytes = 0;  ///< the largest that the driver promises; some grant more

  /// Whether this is Oclgrind, which must not be shown races and reads that are meant.
  bool checks_kernels() const { return platform.starts_with("Oclgrind"); }

  friend bool operator==(const device& a, const device& b) { return a.id == b.id; }
};

/// Prints the name, the kind and the platform.
std::ostream& operator<<(std::ostream& out, const device& shown);

/// Every device of every platform; empty if no driver is installed.
const std::vector<device>& devices();

/// The device meant by an index into devices(), by "gpu" or "cpu" (the best of that kind), or by
/// its name or its platform's, whole or in part. An empty selector means the best GPU, else the
/// best of the rest. Throws a device_error if only unusable devices match.
const device& find_device(std::string_view selector);

namespace runtime {

device describe_device(cl_device_id id);

/// Throws a device_error that says what to install if there is no device.
void require_a_device();
/// Throws a device_error with the device's obstacle, if it has one.
void require_usable(const device& target);

[[noreturn]] void throw_missing_fp64(std::string_view operation, const device& lacking);

}  // namespace runtime
}  // namespace viennacl::ext
