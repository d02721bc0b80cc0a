#pragma once

#include <cstdint>

namespace viennacl::ext::runtime {

/// Random bits as a number in [0, 1). The standard's distributions differ between its libraries.
constexpr double fraction_of(std::uint64_t bits) {
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

}  // namespace viennacl::ext::runtime
