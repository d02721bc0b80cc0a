#include "viennacl_ext/asset/binning.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {

namespace {

using runtime::concat;

/// Each time may have been rounded twice, as it was read and as its unit was changed, and their
/// distance rounds again on its way into steps.
double tolerance_between(double from, double to, double step, double tolerance) {
  const double magnitude = std::max(std::abs(from), std::abs(to)) + std::abs(to - from);
  const double rounding = 2 * std::numeric_limits<double>::epsilon() * magnitude / step;
  return tolerance > 0 ? std::max(tolerance, rounding) : 0;
}

double snapped(double steps, double tolerance) {
  const double whole = std::floor(steps);
  return tolerance > 0 && steps - whole >= 1 - tolerance ? whole + 1 : whole;
}

}  // namespace

double whole_steps(double from, double to, double step, double tolerance) {
  return snapped((to - from) / step, tolerance_between(from, to, step, tolerance));
}

bin_grid::bin_grid(const window& span, double bin_size, double tolerance)
    : span_(span),
      bin_size_(bin_size),
      tolerance_(tolerance_between(span.start, span.stop, bin_size, tolerance)) {
  if (!(bin_size > 0))
    throw argument_error(concat("asset: `bin_size` must be positive, not ", bin_size));
  if (!(tolerance >= 0 && tolerance < 1)) {
    throw argument_error(concat("asset: `bin_tolerance` must be in [0, 1), not ", tolerance));
  }
  const double bins = snap((span.stop - span.start) / bin_size);
  const std::string described =
      concat("asset: the window from ", span.start, " to ", span.stop, " s holds ");
  if (!(bins >= 1)) {
    throw argument_error(concat(described, "no bin of ", bin_size,
                                " s; check `bin_size`, `recording`, `window_i` and `window_j`"));
  }
  if (bins >= 0x1p30) {
    throw shape_error(
        concat(described, bins, " bins of ", bin_size, " s, which cannot fit; ", advice_on_size));
  }
  if (tolerance_ > std::max(tolerance, 0.01)) {
    throw argument_error(concat(described, "times that are too large to place in bins of ",
                                bin_size, " s; count from a nearer origin, or raise `bin_size`"));
  }
  bins_ = static_cast<std::size_t>(bins);
}

double bin_grid::snap(double steps) const { return snapped(steps, tolerance_); }

std::size_t bin_grid::bin_of(double time) const {
  const double bin = snap((time - span_.start) * (1 / bin_size_));
  return bin >= 0 && bin < static_cast<double>(bins_) ? static_cast<std::size_t>(bin) : bins_;
}

void require_within(const spike_trains& trains, const window& recording, double slack) {
  for (std::size_t neuron = 0; neuron < trains.size(); ++neuron) {
    for (const double time : trains[neuron]) {
      if (time >= recording.start - slack && time <= recording.stop + slack) continue;
      if (std::isnan(time))
        throw argument_error(concat("asset: a spike time of neuron ", neuron, " is NaN"));
      throw argument_error(
          concat("asset: the spike at ", time, " s is outside the recording from ", recording.start,
                 " to ", recording.stop,
                 " s; widen `recording`, and choose a part of it with `window_i`"));
    }
  }
}

void require_numbers(const spike_trains& trains) {
  constexpr double forever = std::numeric_limits<double>::infinity();
  require_within(trains, {-forever, forever});
}

binned_trains::binned_trains(const spike_trains& trains, const bin_grid& grid)
    : neurons_(trains.size()), starts_(grid.bins() + 1) {
  require_numbers(trains);
  const auto for_each_spike = [&](auto visit) {
    for (std::size_t neuron = trains.size(); neuron-- > 0;) {
      for (const double time : trains[neuron]) {
        if (const std::size_t bin = grid.bin_of(time); bin < grid.bins()) visit(neuron, bin);
      }
    }
  };
  for_each_spike([&](std::size_t /*neuron*/, std::size_t bin) { ++starts_[bin]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  fired_.resize(starts_.back());
  for_each_spike([&](std::size_t neuron, std::size_t bin) {
    fired_[--starts_[bin]] = static_cast<std::uint32_t>(neuron);
  });
}

std::size_t binned_trains::busiest() const {
  std::size_t most = 0;
  for (std::size_t bin = 0; bin < bins(); ++bin) most = std::max(most, in_bin(bin).size());
  return most;
}

firing_sets binned_trains::sets() const {
  firing_sets fired(neurons_, bins());
  for (std::size_t bin = 0; bin < bins(); ++bin) {
    for (const std::uint32_t neuron : in_bin(bin)) fired.insert(bin, neuron);
  }
  return fired;
}

matrix<bool, column_major> binned_trains::mask() const {
  matrix<bool, column_major> fresh(neurons_, bins());
  copy_to(fresh);
  return fresh;
}

void binned_trains::copy_to(matrix<bool, column_major>& mask) const { sets().copy_to(mask); }

matrix<int> binned_trains::counts() const {
  std::vector<int> spikes(neurons_ * bins());
  for (std::size_t bin = 0; bin < bins(); ++bin) {
    for (const std::uint32_t neuron : in_bin(bin)) ++spikes[neuron * bins() + bin];
  }
  return bridge::storage<codegen::matrix_dimensions>(
      bridge::upload_new(spikes.data(), {codegen::shape::matrix(neurons_, bins())}));
}

}  // namespace viennacl::ext::asset
