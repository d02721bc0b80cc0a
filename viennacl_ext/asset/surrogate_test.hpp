#pragma once

#include <cstddef>
#include <span>

#include "viennacl_ext/asset/problem.hpp"
#include "viennacl_ext/asset/sequences.hpp"

namespace viennacl::ext::asset {

/// Repeats the analysis on relabelled surrogates, and gives each candidate its p-value: the share
/// of the surrogates and the recording whose best candidate scores as much. Stops as soon as no
/// candidate can pass, and returns the number of surrogates that it took.
///
/// Dithering within each surrogate would take far too long. Under the Monte Carlo law the test
/// therefore uses the Poisson law, for the recording too, and a candidate takes the score of the
/// best Poisson cluster with which it shares an entry.
std::size_t test_candidates(const problem& asked, const binned_trains& first,
                            const binned_trains& second, std::span<candidate> candidates);

}  // namespace viennacl::ext::asset
