#pragma once

#include <map>
#include <string>

namespace examples {

/// The library's messages name its options in backticks. This puts vx-asset's in their place.
inline std::string with_asset_flags(std::string message) {
  static const std::map<std::string, std::string> flags{
      {"`alpha`", "--alpha"},
      {"`bin_size`", "--bin-size"},
      {"`bin_tolerance`", "--bin-tolerance"},
      {"`filter.length`", "--filter-length"},
      {"`filter.width`", "--filter-width"},
      {"`keep_matrices`", "the matrices of --out, which --no-matrices leaves out"},
      {"`kernel_width`", "--kernel-width"},
      {"`levels`", "the levels (--threshold-pmat, --threshold-jmat, --level-q, --level-f)"},
      {"`max_distance`", "--max-distance"},
      {"`min_neighbors`", "--min-neighbors"},
      {"`min_p_value`", "--min-p-value"},
      {"`monte_carlo.dither`", "--surrogate-dt"},
      {"`monte_carlo.surrogates`", "--n-surrogates"},
      {"`n_largest`", "--n-largest"},
      {"`rates_i`", "--rates-i"},
      {"`rates_j`", "--rates-j"},
      {"`recording`", "the recording (--t-start, --t-stop)"},
      {"`stretch`", "--stretch"},
      {"`test_surrogates`", "--test-surrogates"},
      {"`trains`", "the spike times (--time-unit, --sampling-rate)"},
      {"`window_i`", "window i (--t-start-i, --t-stop-i)"},
      {"`window_j`", "window j (--t-start-j, --t-stop-j)"},
      {"`working_memory`", "--working-memory"}};
  for (const auto& [option, flag] : flags) {
    for (std::size_t at = 0; (at = message.find(option, at)) != std::string::npos;)
      message.replace(at, option.size(), flag);
  }
  return message;
}

}  // namespace examples
