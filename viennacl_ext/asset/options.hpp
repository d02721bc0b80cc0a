#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "viennacl_ext/asset/binning.hpp"
#include "viennacl_ext/asset/clusters.hpp"
#include "viennacl_ext/asset/filter.hpp"

namespace viennacl::ext::asset {

/// Where the tail of an overlap comes from.
enum class entry_law { poisson, poisson_binomial, monte_carlo };

/// An entry is kept if its Q and its F lie strictly below these.
struct tail_levels {
  double entry = -1, joint = -1;
};

/// The levels for pmat = 1 - Q and jmat = 1 - F above these thresholds.
inline tail_levels thresholds(double pmat, double jmat) { return {1 - pmat, 1 - jmat}; }
inline tail_levels thresholds(double both) { return thresholds(both, both); }

/// Processes that share the surrogates; see asset/mpi.hpp.
struct process_group {
  std::size_t rank = 0, size = 1;
  /// Replaces each count with its sum over the processes.
  std::function<void(std::span<std::uint32_t>)> add_up{};
};

/// The seed and the processes also serve the test of the candidates, under any law.
struct monte_carlo_options {
  std::size_t surrogates = 10000;
  std::optional<double> dither{};  ///< the most that a spike moves, in seconds; 5 bins by default
  std::uint64_t seed = 0;
  std::vector<spike_trains> given{};  ///< surrogates to use instead of dithering
  bool plain_share = false;           ///< Q = k / S, which can be 0, rather than (1 + k) / (1 + S)
  process_group processes{};
};

/// Times are in seconds. The recording, the filter, the levels and the clustering have no default.
struct options {
  window recording{};
  std::optional<window> window_i{};  ///< the recording by default
  std::optional<window> window_j{};  ///< window i by default; otherwise it must not overlap that
  double bin_size = 0.003;
  double bin_tolerance = 1e-8;

  entry_law law = entry_law::poisson;
  double kernel_width = 0.1;
  /// In Hz, for each neuron and bin. A window without any has them estimated.
  std::vector<std::vector<double>> rates_i{}, rates_j{};
  monte_carlo_options monte_carlo{};

  asset::filter filter{};
  tail_levels levels{};
  asset::clustering clustering{};

  /// A candidate is a sequence if its p-value is at most this. 1 skips the test.
  double alpha = 0.05;
  std::size_t test_surrogates = 99;

  bool use_float = false;  ///< a device without double always does
  /// Bytes for the matrices on the device; a quarter of its memory by default.
  std::optional<std::size_t> working_memory{};
  bool keep_matrices = true;  ///< read I, Q and F back, which takes 20 bytes an entry on the host
  /// Told how far the "surrogates" of the Monte Carlo law, the "rows" and the "test" are.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> progress{};
};

}  // namespace viennacl::ext::asset
