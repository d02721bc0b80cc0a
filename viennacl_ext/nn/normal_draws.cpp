#include "viennacl_ext/nn/normal_draws.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace viennacl::ext::nn {
namespace {

/// By bisection, for a probability below one half.
double normal_quantile(double probability) {
  double low = -10;
  double high = 0;
  for (int step = 0; step < 64; ++step) {
    const double middle = std::midpoint(low, high);
    (std::erfc(-middle / std::numbers::sqrt2) / 2 < probability ? low : high) = middle;
  }
  return low;
}

}  // namespace

std::vector<double> normal_draws(std::size_t count) {
  std::vector<double> draws(count);
  if (count < 2) return draws;
  const auto strata = static_cast<double>(count);
  for (std::size_t index = 0; index < count / 2; ++index) {
    draws[index] = normal_quantile((static_cast<double>(index) + 0.5) / strata);
    draws[count - 1 - index] = -draws[index];
  }
  const double deviation =
      std::sqrt(std::inner_product(draws.begin(), draws.end(), draws.begin(), 0.0) / strata);
  for (double& draw : draws) draw /= deviation;
  return draws;
}

}  // namespace viennacl::ext::nn
