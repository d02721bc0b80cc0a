#include "viennacl_ext/runtime/capacity.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

std::string cannot_fit(std::string_view what, double needed, std::string_view where, double there) {
  return concat(what, " cannot fit: that needs ", std::ceil(needed / 1e7) / 100, " GB ", where,
                ", and there are ", std::floor(there / 1e7) / 100);
}

}  // namespace

double host_memory_bytes() {
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min(
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)),
      static_cast<double>(address_space.rlim_cur));
}

void require_host_memory(std::string_view what, double bytes) {
  const double there = host_memory_bytes();
  if (bytes <= there) return;
  throw argument_error(cannot_fit(what, bytes, "of main memory", there));
}

void require_device_memory(std::string_view what, const device& target, double bytes,
                           double largest_buffer) {
  const auto require = [&](double needed, std::string_view where, std::size_t there) {
    if (needed <= static_cast<double>(there)) return;
    throw memory_error(
        cannot_fit(what, needed, concat(where, target.name), static_cast<double>(there)));
  };
  require(bytes, "on ", target.memory_bytes);
  // A GPU's driver may grant larger buffers than it promises.
  if (target.kind == device_kind::cpu)
    require(largest_buffer, "in one buffer on ", target.buffer_bytes);
}

}  // namespace viennacl::ext::runtime
