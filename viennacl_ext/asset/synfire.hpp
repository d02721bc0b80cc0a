#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "viennacl_ext/asset/sequences.hpp"

namespace viennacl::ext::asset {

/// A recording to try the method on: independent Poisson neurons, of which the first also form a
/// synfire chain that runs twice, a group in each bin.
struct synfire_recording {
  std::size_t neurons = 100;
  std::size_t bins = 300;
  double bin_size = 0.003;
  double rate = 15;  ///< in Hz
  std::size_t groups = 7, group_size = 6;
  entry onsets{210, 60};  ///< the bins in which the second run and the first start

  window span() const { return {0, static_cast<double>(bins) * bin_size}; }
  spike_trains trains(std::uint64_t seed) const;
  /// The chain's spikes added to the first of other trains.
  spike_trains planted_in(spike_trains others) const;
  /// Whether one sequence has more than half of the chain's groups, each at its own entry.
  bool is_among(std::span<const sequence> found) const;
};

}  // namespace viennacl::ext::asset
