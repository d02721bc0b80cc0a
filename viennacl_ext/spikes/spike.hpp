#pragma once

#include <compare>
#include <cstdint>

namespace viennacl::ext::spikes {

struct spike {
  std::int64_t step = 0;
  std::int32_t neuron = 0;

  friend auto operator<=>(const spike&, const spike&) = default;
};

}  // namespace viennacl::ext::spikes
