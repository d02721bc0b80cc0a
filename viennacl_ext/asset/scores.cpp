#include "viennacl_ext/asset/scores.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext::asset {
namespace {

/// The bins on each side of an entry that its surplus looks at.
constexpr int bins_beside = 3;

/// One word of the set that lies `shift` bins from `bin`; no neuron fires outside the window.
firing_sets::word word_near(const firing_sets& fired, std::size_t bin, int shift, std::size_t at) {
  bin += static_cast<std::size_t>(shift);
  return bin < fired.bins() ? fired[bin][at] : 0;
}

}  // namespace

std::uint32_t surplus_at(entry bins, const firing_sets& first, const firing_sets& second) {
  if (bins.row >= first.bins() || bins.column >= second.bins() ||
      first.neurons() != second.neurons()) {
    throw shape_error("asset: a surplus needs an entry inside two windows of the same neurons");
  }
  int onsets = 0, earlier = 0, later = 0;
  for (std::size_t at = 0; at < first[bins.row].size(); ++at) {
    const auto in_first = [&](int shift) { return word_near(first, bins.row, shift, at); };
    const auto in_second = [&](int shift) { return word_near(second, bins.column, shift, at); };
    const firing_sets::word both = in_first(0) & in_second(0);
    // In the entry's column and in its row. Its own neurons may burst, and are left out.
    const auto overlaps_beside = [&](int shift) {
      return std::popcount(in_first(shift) & in_second(0) & ~both) +
             std::popcount(in_first(0) & in_second(shift) & ~both);
    };
    firing_sets::word fresh = both;
    for (int shift = 1; shift <= bins_beside; ++shift) {
      fresh &= ~(in_first(-shift) | in_second(-shift));
      earlier += overlaps_beside(-shift);
      later += overlaps_beside(shift);
    }
    onsets += std::popcount(fresh);
  }
  // The busier side counts, as the other is empty where a response starts or ends.
  const double allowance = std::round(1.5 * std::max(earlier, later) / (2 * bins_beside));
  return static_cast<std::uint32_t>(std::max(onsets - 1 - allowance, 0.0));
}

std::vector<std::uint32_t> cluster_scores(std::span<const entry> kept, std::span<const int> labels,
                                          const firing_sets& first, const firing_sets& second) {
  require_labels(kept, labels);
  std::vector<std::uint32_t> scores(cluster_count(labels));
  std::vector<std::uint32_t> largest(scores.size());
  for (std::size_t at = 0; at < kept.size(); ++at) {
    if (labels[at] < 1) continue;
    const auto cluster = static_cast<std::size_t>(labels[at] - 1);
    const std::uint32_t surplus = surplus_at(kept[at], first, second);
    scores[cluster] += std::min(surplus, largest[cluster]);
    largest[cluster] = std::max(surplus, largest[cluster]);
  }
  return scores;
}

}  // namespace viennacl::ext::asset
