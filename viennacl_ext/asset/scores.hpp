#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "viennacl_ext/asset/clusters.hpp"
#include "viennacl_ext/asset/firing_sets.hpp"

/// How much a cluster looks like a sequence, counted in neurons. Q cannot tell: it is as small
/// where a group of neurons responds or bursts twice, in no order at all.
namespace viennacl::ext::asset {

/// The neurons that fire in both of the entry's bins and in none of the 3 before either, so that a
/// burst counts once. From those go one, since one neuron is no synchrony, and 1.5 times the mean
/// overlap of the entries beside it, since a response raises those too. It is at least 0.
std::uint32_t surplus_at(entry bins, const firing_sets& first, const firing_sets& second);

/// For cluster 1, 2 and so on, the sum of its entries' surpluses but for the largest, since one
/// event is no sequence. `labels` are those that cluster_labels() gives for `kept`.
std::vector<std::uint32_t> cluster_scores(std::span<const entry> kept, std::span<const int> labels,
                                          const firing_sets& first, const firing_sets& second);

}  // namespace viennacl::ext::asset
