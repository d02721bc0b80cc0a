#include "viennacl_ext/bayesopt/host_estimator.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "viennacl_ext/bayesopt/normals.hpp"

namespace viennacl::ext::bayesopt {
namespace {

/// These two give a sample's improvement, and turn its gains into the derivatives by them.
double plain_improvement(std::vector<double>& gains) {
  const auto winner = std::ranges::max_element(gains);
  const double top = *winner;
  std::ranges::fill(gains, 0);
  *winner = top > 0 ? 1 : 0;
  return std::max(top, 0.0);
}

double smoothed_improvement(std::vector<double>& gains, const smoothing& widths) {
  const auto [t0, t1] = widths;
  std::vector<double> logs, shares;
  for (double& gain : gains) {
    const double h = gain / t0;
    const double tail = 1 / (1 + h * h);
    const double clamped = std::max(h, 0.0) + std::log1p(std::exp(-std::abs(h))) + 0.1 * tail;
    logs.push_back(std::log(t0 * clamped));
    gain = (1 / (1 + std::exp(-h)) - 0.2 * h * tail * tail) / (t0 * clamped);
  }
  const auto winner = std::ranges::max_element(logs);
  double terms = 0;
  for (const double each : logs) {
    const double e = (*winner - each) / t1;
    const double term = 2 / (2 + 2 * e + e * e);
    terms += term;
    shares.push_back(term * term * (1 + e));
  }
  shares[static_cast<std::size_t>(winner - logs.begin())] +=
      terms - std::reduce(shares.begin(), shares.end());
  const double value = std::exp(*winner + t1 * std::log(terms));
  for (std::size_t k = 0; k < gains.size(); ++k) gains[k] *= value * shares[k] / terms;
  return value;
}

/// From the spread of `batches` means, where sample n belongs to batch n % batches.
double error_of_mean(const std::vector<double>& values, double mean, std::size_t batches,
                     shaker& shake) {
  if (batches == 1) return HUGE_VAL;
  std::vector<double> excess(batches);
  double squares = 0;
  for (std::size_t n = 0; n < values.size(); ++n) excess[n % batches] += values[n] - mean;
  const double count = static_cast<double>(values.size());
  const double share = count / static_cast<double>(batches);
  for (const double each : excess) squares += std::pow(each + shake.error_of(mean * share), 2);
  squares = std::abs(squares + shake.error_of(share == 1 ? mean * mean * count : 0));
  return std::sqrt(squares * static_cast<double>(batches) / static_cast<double>(batches - 1)) /
         count;
}

host_estimate sampled_estimate(const estimator& method, std::span<const double> gains,
                               const table& factor, const table& normals, shaker& shake) {
  const std::size_t m = gains.size();
  host_estimate result{.p = table(m, 1), .t = table(m, m)};
  std::vector<double> values, weights(m), z(m);
  for (std::size_t n = 0; n < normals.rows; ++n) {
    for (std::size_t k = 0; k < m; ++k) {
      z[k] = shake.normal(normals[n][k]);
      weights[k] = shake(gains[k]);
      for (std::size_t j = 0; j <= k; ++j) weights[k] -= factor[k][j] * z[j];
    }
    values.push_back(method.is_logarithm ? smoothed_improvement(weights, method.widths)
                                         : plain_improvement(weights));
    for (std::size_t k = 0; k < m; ++k) {
      result.p[k][0] += weights[k];
      for (std::size_t j = 0; j <= k; ++j) result.t[k][j] += weights[k] * z[j];
    }
  }
  const auto total = static_cast<double>(std::reduce(values.begin(), values.end(), 0.0L));
  const double count = static_cast<double>(normals.rows);
  const double mean = shake(total / count);
  const std::size_t batches = method.is_sobol() ? std::min(scrambles, normals.rows) : normals.rows;
  result.value = method.is_logarithm ? std::log(mean) : mean;
  result.standard_error =
      error_of_mean(values, total / count, batches, shake) / (method.is_logarithm ? mean : 1);
  for (std::size_t k = 0; k < m; ++k) {
    const double size = result.p[k][0];
    const double divisor = method.is_logarithm ? total : count;
    result.p[k][0] = shake(size) / divisor;
    for (double& entry : result.t[k].first(k + 1)) entry = (entry + shake.error_of(size)) / divisor;
  }
  return result;
}

host_estimate exact_estimate(bool is_logarithm, double gain, double factor, shaker& shake) {
  using wide = long double;
  const wide sigma = std::abs(factor);
  const wide u = gain == 0 ? 0 : shake(gain) / sigma;
  const wide log_density = -u * u / 2 - std::log(2 * std::numbers::pi_v<wide>) / 2;
  wide density = std::exp(log_density);
  wide below = std::erfc(-u / std::numbers::sqrt2_v<wide>) / 2;
  wide value = gain * below + sigma * density;
  wide log_value = std::log(value);
  if (u < -30 && sigma > 0) {
    // The asymptotic series of (u Phi + phi) / phi.
    wide series = 0;
    for (int odd = 25; odd > 0; odd -= 2) series = odd / (u * u) * (1 - series);
    log_value = std::log(sigma * series) + log_density;
    if (is_logarithm) density = 1;
    below = density * (1 - series) / -u;
    value = sigma * density * series;
  }
  const wide scale = !is_logarithm ? 1 : value > 0 ? 1 / value : 0;
  host_estimate result{.p = table(1, 1), .t = table(1, 1)};
  result.value = static_cast<double>(is_logarithm ? log_value + shake.error_of(1) : value);
  result.p[0][0] = shake(static_cast<double>(below * scale));
  result.t[0][0] = shake(static_cast<double>((factor < 0 ? density : -density) * scale));
  return result;
}

}  // namespace

shaker::shaker(codegen::element_type type, unsigned trial)
    : type_(type),
      sign_(trial == 0       ? 0
            : trial % 2 == 1 ? 1
                             : -1),
      random_(123456789UL * ((trial + 1) / 2 + 1)) {}

double shaker::error_of(double size) {
  return size * draw() * (type_ == codegen::element_type::f64 ? 0x1p-49 : 0x1p-20);
}

double shaker::normal(double z) { return z * (1 + draw() * quantile_error(type_)); }

host_estimate estimate_on_host(const estimator& method, std::span<const double> gains,
                               const table& factor, const table& normals, shaker& shake) {
  host_estimate result = method.is_exact
                             ? exact_estimate(method.is_logarithm, gains[0], factor[0][0], shake)
                             : sampled_estimate(method, gains, factor, normals, shake);
  double poison = 0;
  for (const std::span<const double> numbers : {gains, {factor.entries}, {normals.entries}}) {
    for (const double number : numbers) poison += number * 0;
  }
  result.value += poison;
  result.standard_error += poison;
  for (double& entry : result.p.entries) entry += poison;
  return result;
}

}  // namespace viennacl::ext::bayesopt
