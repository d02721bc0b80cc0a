#include "viennacl_ext/bayesopt/advice.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "viennacl_ext/bayesopt/likelihood.hpp"
#include "viennacl_ext/bayesopt/normals.hpp"
#include "viennacl_ext/bayesopt/search.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using codegen::element_type;
using runtime::concat;

constexpr std::size_t most_starts = 1 << 16;

void check_bounds(const std::vector<interval>& bounds, std::size_t dimensions) {
  if (bounds.size() != dimensions) {
    throw shape_error(concat("suggest: there are bounds for ", bounds.size(),
                             " dimensions, but the observations have ", dimensions));
  }
  for (const auto [low, high] : bounds) {
    const std::string these = concat("suggest: the bounds ", low, ":", high);
    if (!std::isfinite(high - low)) throw argument_error(these + " are not finite");
    if (low > high) throw argument_error(these + " are reversed");
    if (low == high) throw argument_error(these + " leave no room; drop that dimension");
  }
}

void check_known(const known_hyperparameters& known, std::size_t dimensions) {
  if (const std::size_t given = known.length_scales.size(); given > 1 && given != dimensions) {
    throw shape_error(concat("suggest: there are ", given, " length scales for ", dimensions,
                             " dimensions; give one, or one for each"));
  }
  for (const double scale : known.length_scales) require_positive("suggest: a length scale", scale);
  require_positive("suggest: the signal variance", known.signal_variance.value_or(1));
  if (known.noise_variance != 0) {
    require_positive("suggest: the noise variance", known.noise_variance.value_or(1));
  }
}

void check_repeats_agree(const table& inputs, const table& values) {
  std::map<std::vector<double>, double> seen;
  for (std::size_t t = 0; t < inputs.rows; ++t) {
    const double value = values.entries[t];
    const double first =
        seen.try_emplace({inputs[t].begin(), inputs[t].end()}, value).first->second;
    if (first != value) {
      throw argument_error(
          concat("suggest: the noise variance is given as 0, but one point has the values ", first,
                 " and ", value));
    }
  }
}

void check_request(const table& inputs, const table& values, const table& pending,
                   const suggest_options& options) {
  check_observations("suggest", inputs, values, element_type::f64);
  check_bounds(options.bounds, inputs.columns);
  check_known(options.known, inputs.columns);
  if (options.known.noise_variance == 0) check_repeats_agree(inputs, values);
  if (pending.rows > 0 && pending.columns != inputs.columns) {
    throw shape_error(concat("suggest: the pending points have ", pending.columns,
                             " dimensions, but the observations have ", inputs.columns));
  }
  require_finite("suggest: the pending point", pending);
  if (options.q == 0) throw argument_error("suggest: q is 0; ask for at least one point");
  require_valid({options.samples}, std::max(options.q, options.q + pending.rows));
  if (options.starts == 0 || options.starts > most_starts) {
    throw argument_error(
        concat("suggest: the starts must be from 1 to ", most_starts, ", not ", options.starts));
  }
}

/// The search sees the bounds as the unit cube, and minimises values of mean 0 and variance 1.
class scaling {
 public:
  scaling(const table& values, const suggest_options& options) : bounds_(options.bounds) {
    const auto count = static_cast<double>(values.entries.size());
    const double first = values.entries.front();  // Equal values then have exactly no spread.
    for (const double value : values.entries) centre_ += (value - first) / count;
    centre_ += first;
    for (const double value : values.entries) unit_ = std::hypot(unit_, value - centre_);
    unit_ = unit_ == 0 ? 1 : unit_ / std::sqrt(count);
    require_positive("suggest: the variance of the values", unit_ * unit_);
    if (options.goal == goal::maximize) unit_ = -unit_;
  }

  table scaled_points(table points) const {
    for (std::size_t at = 0; at < points.entries.size(); ++at) {
      const std::size_t c = at % points.columns;
      points.entries[at] = (points.entries[at] - bounds_[c].low) / width(c);
    }
    return points;
  }
  table scaled_values(table values) const {
    for (double& value : values.entries) value = (value - centre_) / unit_;
    return values;
  }
  known_hyperparameters scaled(known_hyperparameters known) const {
    std::vector<double>& scales = known.length_scales;
    if (scales.size() == 1) scales = std::vector(bounds_.size(), scales.front());
    for (std::size_t c = 0; c < scales.size(); ++c) scales[c] /= width(c);
    if (known.signal_variance) *known.signal_variance /= unit_ * unit_;
    if (known.noise_variance) *known.noise_variance /= unit_ * unit_;
    return known;
  }

  table real_points(table points) const {
    for (std::size_t at = 0; at < points.entries.size(); ++at) {
      const auto [low, high] = bounds_[at % points.columns];
      points.entries[at] = std::lerp(low, high, points.entries[at]);
    }
    return points;
  }
  double real_value(double value) const { return centre_ + unit_ * value; }
  double real_size(double size) const { return std::abs(unit_) * size; }
  double real_variance(double variance) const { return unit_ * unit_ * variance; }
  hyperparameters real(hyperparameters prior) const {
    for (std::size_t c = 0; c < bounds_.size(); ++c) prior.length_scales[c] *= width(c);
    prior.signal_variance = real_variance(prior.signal_variance);
    prior.noise_variances = {real_variance(prior.noise_variances.front())};
    prior.mean = real_value(prior.mean);
    return prior;
  }

 private:
  double width(std::size_t c) const { return bounds_[c].high - bounds_[c].low; }

  const std::vector<interval>& bounds_;
  double centre_ = 0, unit_ = 0;
};

}  // namespace

advice advise(const table& inputs, const table& values, const table& pending,
              const suggest_options& options, factor_inverter invert) {
  using clock = std::chrono::steady_clock;
  using seconds = std::chrono::duration<double>;
  check_request(inputs, values, pending, options);
  const bool has_fp64 = bridge::queue_of(bridge::context_or_current(nullptr)).device().has_fp64;
  const element_type type = has_fp64 && !options.use_float ? element_type::f64 : element_type::f32;
  require_room_for_model(inputs, type);
  require_room_for_search(inputs.columns, options);

  const clock::time_point began = clock::now();
  const scaling scale(values, options);
  const table points = scale.scaled_points(inputs);
  const table heights = scale.scaled_values(values);
  const hyperparameters prior = fit_hyperparameters(points, heights, scale.scaled(options.known),
                                                    type == element_type::f64 ? 1e-10 : 1e-5);
  const device_model process({points, heights, prior, type, invert}, type);
  // With noise, the lowest value is partly luck.
  const double best = std::ranges::min(process.host->fitted);

  const clock::time_point fitted = clock::now();
  const found_set found = search_unit_cube(process, scale.scaled_points(pending), best, options);
  if (std::isnan(found.improvement)) {
    throw argument_error(
        "suggest: the expected improvement is NaN; are the pending points and the given "
        "hyperparameters in the units of the bounds?");
  }
  advice result{scale.real_points(found.points),
                {.goal = options.goal,
                 .predictions = {},
                 .best = scale.real_value(best),
                 .expected_improvement = scale.real_size(found.improvement),
                 .standard_error = scale.real_size(found.standard_error),
                 .jitter = scale.real_variance(std::max(found.jitter, process.host->jitter)),
                 .prior = scale.real(prior),
                 .fit_seconds = seconds(fitted - began).count(),
                 .compute_seconds = seconds(clock::now() - fitted).count()}};
  for (std::size_t i = 0; i < options.q; ++i) {
    const auto [mean, deviation] = process.host->predict(found.points[i]);
    result.report.predictions.push_back({scale.real_value(mean), scale.real_size(deviation)});
  }
  return result;
}

}  // namespace viennacl::ext::bayesopt
