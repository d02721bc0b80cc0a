#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "viennacl_ext/asset/binning.hpp"

namespace viennacl::ext::asset {

/// Surrogates that keep all of a recording but which neurons fire together.
///
/// Time is cut into spans. Within each, neurons trade their whole patterns of spikes, but only with
/// neurons that fire in as many of its bins, and that are silent or not in the same neighbouring
/// spans. That keeps the population's count in each bin, each neuron's count in each span, and the
/// intervals within bursts. Trading single spikes would lose those that land on one another.
class relabelled_trains {
 public:
  /// Longer spans blur the onset of a group's response; shorter ones leave few patterns to trade.
  static constexpr std::size_t span_bins = 5;

  explicit relabelled_trains(const binned_trains& recorded);

  /// A surrogate, which depends on the three numbers alone.
  firing_sets draw(std::uint64_t seed, std::uint32_t surrogate, std::uint32_t axis = 0) const;

 private:
  /// Neurons that trade with each other: `size` consecutive ones of `owners_`.
  struct pool {
    std::uint32_t first_bin, size;
  };

  std::size_t neurons_, bins_;
  std::vector<pool> pools_;
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint8_t> patterns_;  ///< each owner's own, with a bit for each bin of the span
};

}  // namespace viennacl::ext::asset
