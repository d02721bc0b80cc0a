#pragma once

#include <cstddef>

#include "viennacl_ext/asset/options.hpp"
#include "viennacl_ext/runtime/device.hpp"

namespace viennacl::ext::asset {

/// Trains and options that have been checked against each other and the current device. It refers
/// to both.
struct problem {
  /// Throws if anything is invalid or too large, before any work that takes time or memory.
  problem(const spike_trains& recorded, const options& settings);

  std::size_t rows() const { return grid_i.bins(); }
  std::size_t columns() const { return grid_j.bins(); }
  std::size_t neurons() const { return trains.size(); }
  bool is_tested() const { return chosen.alpha < 1; }
  /// Of the Monte Carlo law.
  std::size_t surrogates() const;
  /// Entries are kept below this. Among surrogates it lies midway between two values that Q can
  /// take, so that rounding decides no tie.
  double entry_level() const;

  /// The most rows of a matrix to work on at once, if an entry takes this memory and a launch this
  /// much arithmetic on it. Throws a shape_error if the working memory cannot hold `least`.
  std::size_t rows_at_once(std::size_t entry_bytes, double operations, std::size_t least) const;
  void report(std::string_view stage, std::size_t done, std::size_t total) const;

  const spike_trains& trains;
  const options& chosen;
  const device& target;
  bin_grid grid_i, grid_j;
  bool symmetric;
  bool in_float;
};

}  // namespace viennacl::ext::asset
