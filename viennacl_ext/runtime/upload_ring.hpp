#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::runtime {

/// Host memory that small uploads are copied to, so that their callers need not wait for the
/// device. One half fills while the device drains the other.
class upload_ring {
 public:
  static constexpr std::size_t largest_upload = std::size_t{1} << 20;

  /// Memory that stays untouched until the next command on `queue` has run. Waits only if the
  /// host is a whole half ahead of the device.
  std::byte* reserve(cl_command_queue queue, std::size_t bytes);

 private:
  static constexpr std::size_t half_bytes = 4 * largest_upload;

  struct half {
    std::vector<std::byte> memory;
    event drained;
  };

  std::array<half, 2> halves_;
  std::size_t current_ = 0;
  std::size_t used_ = 0;
};

}  // namespace viennacl::ext::runtime
