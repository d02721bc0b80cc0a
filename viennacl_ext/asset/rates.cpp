#include "viennacl_ext/asset/rates.hpp"

#include <cmath>

#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {

using runtime::concat;

std::size_t kernel_bins(const bin_grid& grid, double kernel_width) {
  const double bins = grid.snap(kernel_width / grid.bin_size());
  if (bins >= 1 && bins <= static_cast<double>(grid.bins())) return static_cast<std::size_t>(bins);
  throw argument_error(concat("asset: a rate kernel of ", kernel_width, " s spans ", bins,
                              " bins of ", grid.bin_size(),
                              " s, but must span from 1 to the window's ", grid.bins(),
                              "; check `kernel_width` and `bin_size`"));
}

rate_rows sampled_rates(const rate_rows& signal, double origin, double step, const bin_grid& grid) {
  if (!(step > 0))
    throw argument_error(concat("sampled_rates: the step must be positive, not ", step));
  rate_rows rates(signal.size());
  for (std::size_t bin = 0; bin < grid.bins(); ++bin) {
    const double time = grid.edge(bin);
    const double sample = whole_steps(origin, time, step, grid.tolerance());
    for (std::size_t neuron = 0; neuron < signal.size(); ++neuron) {
      if (!(sample >= 0 && sample < static_cast<double>(signal[neuron].size()))) {
        throw shape_error(
            concat("sampled_rates: neuron ", neuron, " has no sample for the bin at ", time, " s"));
      }
      rates[neuron].push_back(signal[neuron][static_cast<std::size_t>(sample)]);
    }
  }
  return rates;
}

void require_rates(const rate_rows& rates, std::size_t neurons, std::size_t bins) {
  if (rates.size() != neurons) {
    throw shape_error(concat("asset: there are rates for ", rates.size(),
                             " neurons, but spikes for ", neurons,
                             "; check `rates_i` and `rates_j`"));
  }
  for (std::size_t neuron = 0; neuron < neurons; ++neuron) {
    if (rates[neuron].size() != bins) {
      throw shape_error(concat("asset: neuron ", neuron, " has ", rates[neuron].size(),
                               " rates, but the window has ", bins,
                               " bins; check `recording`, `rates_i` and `rates_j`"));
    }
    for (std::size_t bin = 0; bin < bins; ++bin) {
      const double rate = rates[neuron][bin];
      if (std::isfinite(rate) && rate >= 0) continue;
      throw argument_error(concat("asset: the rate of neuron ", neuron, " in bin ", bin, " is ",
                                  rate, ", but must be finite and 0 or more"));
    }
  }
}

}  // namespace viennacl::ext::asset
