// Finds a planted synfire chain with ASSET: in one call, and then stage by stage as expressions.

#include <iostream>

#include <viennacl_ext/asset.hpp>

namespace vx = viennacl::ext;
namespace asset = vx::asset;

int main() try {
  vx::use_device();
  const asset::synfire_recording recording;
  const asset::spike_trains trains = recording.trains(1);
  const asset::filter filter{.length = 7, .width = 2, .n_largest = 3};

  const asset::result found = asset::analyse(
      trains, {.recording = recording.span(),
               .filter = filter,
               .levels = asset::thresholds(0.99, 0.99999),
               .clustering = {.max_distance = 10, .min_neighbors = 3, .stretch = 5}});
  for (const asset::sequence& sequence : found.sequences) {
    std::cout << "sequence " << sequence.cluster << ", p = " << found.candidate_of(sequence).p_value
              << '\n';
    for (const auto& [bins, neurons] : sequence.events) {
      std::cout << "  " << neurons.size() << " neurons fire in bins " << bins.row << " and "
                << bins.column << '\n';
    }
  }

  const asset::bin_grid grid(recording.span(), 0.003);
  const auto X = asset::binned_trains(trains, grid).mask();
  const viennacl::matrix<double> p =
      asset::firing_probabilities(asset::estimated_rates(X, grid, 0.1), 0.003);
  viennacl::matrix<double> Q = asset::poisson_tail(asset::intersection(X, X), p, p);
  vx::diag(Q) = 0.5;
  const viennacl::matrix<bool> kept =
      vx::lazy(Q) < 0.01 && asset::joint_tail(Q, filter, {.symmetric = true}) < 1e-5;

  const bool agrees = vx::to_eigen(kept) == found.mask();
  std::cout << (agrees ? "the masks agree\n" : "the masks differ\n");
  return agrees && recording.is_among(found.sequences) ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
