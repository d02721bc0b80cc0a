#include "viennacl_ext/asset/relabelling.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <random>
#include <span>
#include <utility>

#include "viennacl_ext/runtime/fraction.hpp"

namespace viennacl::ext::asset {
namespace {

/// Each neuron's pattern in a span; all are empty past the last bin.
std::vector<std::uint8_t> patterns_from(std::size_t first_bin, const binned_trains& recorded) {
  std::vector<std::uint8_t> patterns(recorded.neurons());
  const std::size_t end = std::min(first_bin + relabelled_trains::span_bins, recorded.bins());
  for (std::size_t bin = first_bin; bin < end; ++bin) {
    for (const std::uint32_t neuron : recorded.in_bin(bin))
      patterns[neuron] |= static_cast<std::uint8_t>(1U << (bin - first_bin));
  }
  return patterns;
}

/// std::shuffle differs between standard libraries.
void shuffle_portably(std::span<std::uint32_t> values, std::mt19937_64& random) {
  for (std::size_t left = values.size(); left > 1; --left) {
    const double place = runtime::fraction_of(random()) * static_cast<double>(left);
    std::swap(values[left - 1], values[static_cast<std::size_t>(place)]);
  }
}

}  // namespace

relabelled_trains::relabelled_trains(const binned_trains& recorded)
    : neurons_(recorded.neurons()), bins_(recorded.bins()) {
  std::vector<std::uint8_t> before(neurons_);
  std::vector<std::uint8_t> own = patterns_from(0, recorded);
  // By the count of bins, and two bits for the neighbouring spans.
  std::array<std::vector<std::uint32_t>, 4 * span_bins> alike;
  for (std::size_t first_bin = 0; first_bin < bins_; first_bin += span_bins) {
    std::vector<std::uint8_t> after = patterns_from(first_bin + span_bins, recorded);
    for (std::uint32_t neuron = 0; neuron < neurons_; ++neuron) {
      if (own[neuron] == 0) continue;
      const auto count = static_cast<std::size_t>(std::popcount(own[neuron]));
      alike[4 * (count - 1) + (before[neuron] != 0 ? 2 : 0) + (after[neuron] != 0 ? 1 : 0)]
          .push_back(neuron);
    }
    for (std::vector<std::uint32_t>& members : alike) {
      if (members.empty()) continue;
      pools_.push_back(
          {static_cast<std::uint32_t>(first_bin), static_cast<std::uint32_t>(members.size())});
      for (const std::uint32_t neuron : members) {
        owners_.push_back(neuron);
        patterns_.push_back(own[neuron]);
      }
      members.clear();
    }
    before = std::exchange(own, std::move(after));
  }
}

firing_sets relabelled_trains::draw(std::uint64_t seed, std::uint32_t surrogate,
                                    std::uint32_t axis) const {
  std::seed_seq words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
                      surrogate, axis};
  std::mt19937_64 random(words);
  std::vector<std::uint32_t> owners = owners_;
  firing_sets drawn(neurons_, bins_);
  std::size_t at = 0;
  for (const auto [first_bin, size] : pools_) {
    shuffle_portably(std::span(owners).subspan(at, size), random);
    for (const std::size_t end = at + size; at < end; ++at) {
      for (unsigned left = patterns_[at]; left != 0; left &= left - 1)
        drawn.insert(first_bin + static_cast<std::size_t>(std::countr_zero(left)), owners[at]);
    }
  }
  return drawn;
}

}  // namespace viennacl::ext::asset
