#include "viennacl_ext/host/rounded_sum.hpp"

#include <functional>
#include <numeric>

namespace viennacl::ext::host {

bool follow_a_pattern(std::span<const std::int8_t> signs, std::size_t line) {
  const auto agreement = [&](std::size_t lag) {
    const auto later = signs.subspan(lag);
    return static_cast<double>(
        std::inner_product(later.begin(), later.end(), signs.begin(), std::int64_t{0}));
  };
  const double nonzeros = agreement(0);
  const auto balance =
      static_cast<double>(std::accumulate(signs.begin(), signs.end(), std::int64_t{0}));
  if (std::abs(balance) == nonzeros) return false;

  const double mean = balance / static_cast<double>(signs.size());
  const auto is_beyond_chance = [&](std::size_t lag) {
    const double expected = mean * mean * static_cast<double>(signs.size() - lag);
    return std::abs(agreement(lag) - expected) > 5 * std::sqrt(nonzeros);
  };
  for (std::size_t lag = 1; lag < signs.size(); lag *= 2) {
    if (is_beyond_chance(lag)) return true;
  }
  return line > 0 && line < signs.size() && is_beyond_chance(line);
}

}  // namespace viennacl::ext::host
