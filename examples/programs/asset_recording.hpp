#pragma once

#include <algorithm>
#include <cmath>

#include "viennacl_ext/asset/options.hpp"

/// Where vx-asset takes a recording to start and to stop if no option says so.
namespace examples {

namespace vx = viennacl::ext;

/// From the first spike to the last.
inline vx::asset::window span_of(const vx::asset::spike_trains& trains) {
  vx::asset::window span{HUGE_VAL, -HUGE_VAL};
  for (const auto& times : trains) {
    for (const double time : times) span = {std::min(span.start, time), std::max(span.stop, time)};
  }
  return span;
}

/// 0, unless a spike comes earlier, or a long silence would be most of the recording. Edges stay
/// on the multiples of the bin size, and enough of a silence is kept for the rates and the filter
/// to be as they would with all of it.
inline double start_before(const vx::asset::window& spikes, const vx::asset::options& chosen) {
  constexpr double long_silence = 1000;  // In bins.
  const double first_bin =
      vx::asset::whole_steps(0, spikes.start, chosen.bin_size, chosen.bin_tolerance);
  if (first_bin < 0) return first_bin * chosen.bin_size;
  const bool is_late = first_bin > long_silence && spikes.start > spikes.stop - spikes.start;
  if (!is_late || !chosen.rates_i.empty()) return 0;  // Given rates count their bins from 0.
  const double margin =
      std::ceil(chosen.kernel_width / chosen.bin_size) + static_cast<double>(chosen.filter.length);
  return std::max(first_bin - margin, 0.0) * chosen.bin_size;
}

/// The end of the last spike's bin.
inline double stop_after(const vx::asset::window& spikes, double start,
                         const vx::asset::options& chosen) {
  const double last_bin = vx::asset::whole_steps(start, std::max(spikes.stop, start),
                                                 chosen.bin_size, chosen.bin_tolerance);
  return start + (last_bin + 1) * chosen.bin_size;
}

}  // namespace examples
