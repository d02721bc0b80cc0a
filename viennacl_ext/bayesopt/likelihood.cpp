#include "viennacl_ext/bayesopt/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <span>
#include <vector>

#include "viennacl_ext/bayesopt/bfgs.hpp"
#include "viennacl_ext/bayesopt/model.hpp"

namespace viennacl::ext::bayesopt {
namespace {

/// A step costs the cube of the rows: all starts see the first count, and the best the second.
constexpr std::size_t rows_for_starts = 128;
constexpr std::size_t rows_for_best = 512;

/// Inverts a positive definite matrix, of which the lower triangle counts, and gives the logarithm
/// of its determinant; NaN if it is not one.
double invert_symmetric(table& matrix) {
  const std::size_t n = matrix.rows;
  double log_determinant = 0;
  table upper(n, n);  // The transposed inverse of the factor, so that all products run along rows.
  for (std::size_t t = 0; t < n; ++t) {
    const std::span<double> row = matrix[t];
    for (std::size_t s = 0; s <= t; ++s) {
      const double rest = row[s] - dot(row.first(s), matrix[s]);
      row[s] = s < t ? rest / matrix[s][s] : std::sqrt(rest);
    }
    log_determinant += 2 * std::log(row[t]);
    upper[t][t] = 1 / row[t];
    for (std::size_t s = 0; s < t; ++s) {
      upper[s][t] = -dot(row.subspan(s, t - s), upper[s].subspan(s)) / row[t];
    }
  }
  for (std::size_t t = 0; t < n; ++t) {
    for (std::size_t s = 0; s <= t; ++s) {
      matrix[s][t] = matrix[t][s] = dot(upper[t].subspan(t), upper[s].subspan(t));
    }
  }
  return log_determinant;
}

/// Minus the log posterior of the logarithms of the length scales, the signal and the noise.
class likelihood {
 public:
  likelihood(const table& inputs, const table& values, const known_hyperparameters& known,
             double least_noise, std::size_t most_rows)
      : known_(known),
        least_noise_(least_noise),
        d_(inputs.columns),
        inputs_(std::min(inputs.rows, most_rows), d_) {
    // A random choice, since rows are often in a pattern.
    std::minstd_rand random;
    for (std::size_t row = 0; values_.size() < inputs_.rows; ++row) {
      if (random() % (inputs.rows - row) >= inputs_.rows - values_.size()) continue;
      std::ranges::copy(inputs[row], inputs_[values_.size()].begin());
      values_.push_back(values.entries[row]);
    }
  }

  /// The priors' centre, with other length scales and noise.
  numbers start(double scale_factor, double noise) const {
    numbers logs(d_, std::log(scale_factor * std::sqrt(static_cast<double>(d_)) / 4));
    logs.insert(logs.end(), {0, std::log(noise)});
    return logs;
  }

  hyperparameters meaning_of(const numbers& logs) const {
    hyperparameters meant{known_.kernel, known_.signal_variance.value_or(std::exp(logs[d_])),
                          known_.length_scales};
    for (std::size_t c = meant.length_scales.size(); c < d_; ++c) {
      meant.length_scales.push_back(std::exp(logs[c]));
    }
    meant.noise_variances = {known_.noise_variance.value_or(std::exp(logs[d_ + 1]) +
                                                            least_noise_ * meant.signal_variance)};
    return meant;
  }

  evaluated operator()(const numbers& logs) const {
    // Data that no process explains must not drive them to overflow.
    if (std::ranges::max(logs) > 25) return {logs, numbers(logs.size()), HUGE_VAL};
    evaluated result = of_data(logs);
    const numbers centre = start(1, 1e-3);
    for (std::size_t at = 0; at < logs.size(); ++at) {
      if (is_known(at)) {
        result.gradient[at] = 0;
        continue;
      }
      const double variance = at < d_ ? 1.5 * 1.5 : 3 * 3;
      result.loss += std::pow(logs[at] - centre[at], 2) / (2 * variance);
      result.gradient[at] += (logs[at] - centre[at]) / variance;
    }
    return result;
  }

 private:
  bool is_known(std::size_t at) const {
    if (at < d_) return !known_.length_scales.empty();
    return (at == d_ ? known_.signal_variance : known_.noise_variance).has_value();
  }

  evaluated of_data(const numbers& logs) const {
    const hyperparameters meant = meaning_of(logs);
    const double signal = meant.signal_variance;
    const double noise = known_.noise_variance.value_or(std::exp(logs[d_ + 1]));
    const std::size_t n = inputs_.rows;
    table scaled = inputs_;
    for (std::size_t at = 0; at < n * d_; ++at) scaled.entries[at] /= meant.length_scales[at % d_];

    table inverse(n, n);
    std::vector<correlation> pairs;
    for (std::size_t t = 0; t < n; ++t) {
      for (std::size_t s = 0; s <= t; ++s) {
        double squared = 0;
        for (std::size_t c = 0; c < d_; ++c) squared += std::pow(scaled[t][c] - scaled[s][c], 2);
        inverse[t][s] = signal * pairs.emplace_back(known_.kernel, squared).value;
      }
      inverse[t][t] += noise + least_noise_ * signal;
    }
    const double log_determinant = invert_symmetric(inverse);
    numbers weights(n);
    for (std::size_t t = 0; t < n; ++t) weights[t] = dot(inverse[t], values_);

    evaluated result{logs, numbers(d_ + 2), (dot(weights, values_) + log_determinant) / 2};
    auto pair = pairs.begin();
    for (std::size_t t = 0; t < n; ++t) {
      for (std::size_t s = 0; s <= t; ++s, ++pair) {
        // The loss's derivative by this covariance, which is there twice unless s is t.
        const double by_entry = (inverse[t][s] - weights[t] * weights[s]) / (s == t ? 2 : 1);
        for (std::size_t c = 0; c < d_; ++c) {
          result.gradient[c] +=
              by_entry * signal * pair->slope * std::pow(scaled[t][c] - scaled[s][c], 2);
        }
        result.gradient[d_] += by_entry * signal * (pair->value + (s == t ? least_noise_ : 0));
        if (s == t) result.gradient[d_ + 1] += by_entry * noise;
      }
    }
    return result;
  }

  const known_hyperparameters& known_;
  double least_noise_;
  std::size_t d_;
  table inputs_;
  numbers values_;
};

}  // namespace

hyperparameters fit_hyperparameters(const table& inputs, const table& values,
                                    const known_hyperparameters& known, double least_noise) {
  // The likelihood often has a peak for a wiggly, exact function and one for a smooth, noisy one.
  const likelihood few(inputs, values, known, least_noise, rows_for_starts);
  evaluated best = minimum_of(few, few.start(1, 1e-3));
  for (const auto& [scale_factor, noise] : {std::pair(0.25, 1e-3), std::pair(2.0, 0.2)}) {
    evaluated other = minimum_of(few, few.start(scale_factor, noise));
    if (other.loss < best.loss || std::isnan(best.loss)) best = std::move(other);
  }
  if (inputs.rows > rows_for_starts) {
    best = minimum_of(likelihood(inputs, values, known, least_noise, rows_for_best), best.at);
  }
  return few.meaning_of(best.at);
}

}  // namespace viennacl::ext::bayesopt
