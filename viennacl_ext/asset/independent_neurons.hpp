#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "viennacl_ext/asset/binning.hpp"

namespace viennacl::ext::asset {

/// Recordings to try the method on, in which any sequence that it reports is false.
struct independent_neurons {
  std::string_view name;
  double seconds = 1;
  /// In Hz, for a neuron's place among the others, from 0 up to 1, and a time. It is at most 250.
  double (*rate)(double place, double time) = nullptr;
  double refractory_period = 0;
  std::size_t burst_spikes = 1;  ///< each spike that the rate gives starts a burst of so many
  double burst_interval = 0;     ///< which varies by a quarter either way
  std::size_t neurons = 100;

  window span() const { return {0, seconds}; }
  /// The seed also shifts the rates, by up to 30 ms.
  spike_trains trains(std::uint64_t seed) const;
};

/// The kinds that docs/asset.md describes.
std::span<const independent_neurons> independent_kinds();

}  // namespace viennacl::ext::asset
