#pragma once

#include <cstdint>

namespace viennacl::ext {

/// What this library has asked of all devices. Stock ViennaCL calls are not counted.
struct counters {
  std::uint64_t launches = 0;
  std::uint64_t allocations = 0;  ///< device buffers created
  std::uint64_t allocated_bytes = 0;
  std::uint64_t builds = 0;       ///< programs compiled
  std::uint64_t cache_loads = 0;  ///< programs taken from the disk cache instead
  std::uint64_t waits = 0;        ///< times the host blocked on a device

  /// What happened between two readings.
  friend counters operator-(const counters& later, const counters& earlier) {
    return {later.launches - earlier.launches,
            later.allocations - earlier.allocations,
            later.allocated_bytes - earlier.allocated_bytes,
            later.builds - earlier.builds,
            later.cache_loads - earlier.cache_loads,
            later.waits - earlier.waits};
  }
};

/// The counters since the program started.
counters statistics();

namespace runtime {
void count(std::uint64_t counters::*counter, std::uint64_t amount = 1);
}

}  // namespace viennacl::ext
