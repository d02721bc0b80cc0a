#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "viennacl_ext/asset/firing_sets.hpp"

namespace viennacl::ext::asset {

/// Each neuron's spike times in seconds, in any order.
using spike_trains = std::vector<std::vector<double>>;

struct window {
  double start = 0, stop = 0;

  friend bool operator==(const window&, const window&) = default;
};

/// How to cure a window of too many bins.
inline constexpr std::string_view advice_on_size =
    "check that `trains` and `bin_size` are in the right unit, or choose a part with `window_i` "
    "and `window_j`";

/// The whole steps from one time to another, which may be negative. A time counts as on an edge if
/// it lies `tolerance` steps below it or, late on the clock, as far as rounding may have moved it.
/// A tolerance of 0 allows for neither.
double whole_steps(double from, double to, double step, double tolerance);

/// A window in whole bins, which are closed on the left. A partial last bin is dropped.
class bin_grid {
 public:
  /// Edges have the tolerance of whole_steps(). Throws an argument_error unless there is at least
  /// one bin and doubles can tell the bins apart, and a shape_error from 2^30 bins on.
  explicit bin_grid(const window& span, double bin_size = 0.003, double tolerance = 1e-8);

  const window& span() const { return span_; }
  double bin_size() const { return bin_size_; }
  /// In bins, with the allowance for rounding.
  double tolerance() const { return tolerance_; }
  std::size_t bins() const { return bins_; }

  /// The time at which a bin starts.
  double edge(std::size_t bin) const { return span_.start + static_cast<double>(bin) * bin_size_; }
  /// Rounds down, with the tolerance.
  double snap(double steps) const;
  /// bins() for a time that is in none.
  std::size_t bin_of(double time) const;

 private:
  window span_;
  double bin_size_, tolerance_;
  std::size_t bins_ = 0;
};

/// Throws an argument_error that names the first spike that is NaN, or more than `slack` seconds
/// outside the recording.
void require_within(const spike_trains& trains, const window& recording, double slack = 0);
/// Likewise for a NaN alone.
void require_numbers(const spike_trains& trains);

/// Which neurons fire in each bin. Spikes outside the window are left out.
class binned_trains {
 public:
  binned_trains(const spike_trains& trains, const bin_grid& grid);

  std::size_t neurons() const { return neurons_; }
  std::size_t bins() const { return starts_.size() - 1; }
  /// The most spikes in any bin.
  std::size_t busiest() const;
  /// The neuron of each spike, ascending.
  std::span<const std::uint32_t> in_bin(std::size_t bin) const {
    return std::span(fired_).subspan(starts_[bin], starts_[bin + 1] - starts_[bin]);
  }

  firing_sets sets() const;
  /// Neurons by bins on the current device, packed as intersection() wants it.
  matrix<bool, column_major> mask() const;
  /// Overwrites such a mask.
  void copy_to(matrix<bool, column_major>& mask) const;
  /// Likewise the numbers of spikes.
  matrix<int> counts() const;

 private:
  std::size_t neurons_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> fired_;
};

}  // namespace viennacl::ext::asset
