#include "viennacl_ext/bayesopt/model.hpp"

#include <algorithm>
#include <numeric>

#include "viennacl_ext/bayesopt/input.hpp"
#include "viennacl_ext/runtime/capacity.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using codegen::element_type;
using runtime::concat;

void spread_over(std::size_t count, std::string_view things, std::string_view name,
                 std::vector<double>& values) {
  if (values.size() == 1) values = std::vector(count, values.front());
  if (values.size() == count) return;
  throw shape_error(concat("gaussian_process: there are ", values.size(), " ", name, " for ", count,
                           " ", things, "; give one, or one for each"));
}

hyperparameters completed(hyperparameters prior, const table& inputs, element_type type) {
  spread_over(inputs.columns, "dimensions", "length scales", prior.length_scales);
  spread_over(inputs.rows, "observations", "noise variances", prior.noise_variances);
  require_finite("gaussian_process: the mean", prior.mean, type);
  require_positive("gaussian_process: the signal variance", prior.signal_variance, type);
  for (const double scale : prior.length_scales) {
    require_positive("gaussian_process: a length scale", scale, type);
  }
  for (const double noise : prior.noise_variances) {
    require_finite("gaussian_process: a noise variance", noise);
    if (noise < 0) throw argument_error(concat("gaussian_process: a noise variance is ", noise));
  }
  return prior;
}

/// The factor must belong to the points that the device sees.
void round_to_float(table& inputs, const std::vector<double>& length_scales) {
  constexpr double farthest = 1e4;  // in length scales; floats are then about 1e-3 of one apart
  for (std::size_t at = 0; at < inputs.entries.size(); ++at) {
    double& coordinate = inputs.entries[at];
    const double scale = length_scales[at % inputs.columns];
    if (std::abs(coordinate) > farthest * scale) {
      throw argument_error(concat("gaussian_process: float cannot resolve a length scale of ",
                                  scale, " at a coordinate of ", coordinate,
                                  "; centre the inputs, or use double"));
    }
    coordinate = static_cast<float>(coordinate);
  }
}

/// Of the inverse factor, this says how much the device's rounding errors grow. The pivots do not:
/// evenly spaced points keep them large while the other entries explode.
double largest_squared_row(const table& matrix) {
  double largest = 0;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    largest = std::max(largest, dot(matrix[row], matrix[row]));
  }
  return largest;
}

std::vector<double> times(const table& matrix, const std::vector<double>& vector) {
  std::vector<double> product(matrix.rows);
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    product[row] = dot(vector, matrix[row]);
  }
  return product;
}

}  // namespace

void check_observations(std::string_view operation, const table& inputs, const table& values,
                        element_type type) {
  if (inputs.entries.empty()) {
    throw shape_error(concat(operation, ": it needs at least one observation and one dimension"));
  }
  if (values.entries.size() != inputs.rows || std::min(values.rows, values.columns) != 1) {
    throw shape_error(concat(operation, ": ", inputs.rows,
                             " observed points need a vector of as many values, not ", values.rows,
                             " x ", values.columns));
  }
  require_finite(concat(operation, ": the input"), inputs, type);
  require_finite(concat(operation, ": the value"), values, type);
}

void require_room_for_model(const table& inputs, element_type type) {
  const std::string what = concat("gaussian_process: ", inputs.rows, " observations");
  // The covariance, its factor and that one's inverse are all there at once.
  runtime::require_host_memory(what, 3.0 * sizeof(double) * std::pow(inputs.rows, 2));
  const auto bytes = static_cast<double>(model_layout(inputs).size * bits_of(type)) / 8;
  runtime::require_device_memory(
      what, bridge::queue_of(bridge::context_or_current(nullptr)).device(), bytes, bytes);
}

correlation::correlation(covariance_kernel kernel, double squared_distance) {
  if (kernel == covariance_kernel::squared_exponential) {
    value = slope = std::exp(-squared_distance / 2);
    return;
  }
  const double s = std::sqrt(5 * squared_distance);
  const double decay = std::exp(-s);
  value = (1 + s + s * s / 3) * decay;
  slope = 5.0 / 3 * (1 + s) * decay;
}

model::model(table observed, const table& values, hyperparameters chosen, element_type type,
             factor_inverter invert)
    : inputs(std::move(observed)) {
  check_observations("gaussian_process", inputs, values, type);
  prior = completed(std::move(chosen), inputs, type);
  require_room_for_model(inputs, type);
  if (type == element_type::f32) round_to_float(inputs, prior.length_scales);
  const std::size_t n = inputs.rows;
  jitter = jitter_ladder(type, prior.signal_variance).climb([&](double added) {
    inverse_factor = table(n, n);
    for (std::size_t t = 0; t < n; ++t) {
      for (std::size_t s = 0; s <= t; ++s) {
        inverse_factor[s][t] = inverse_factor[t][s] =
            prior.signal_variance * between(inputs[t], inputs[s]).value;
      }
      inverse_factor[t][t] += prior.noise_variances[t] + added;
    }
    return invert(inverse_factor) ? 1 / largest_squared_row(inverse_factor) : 0.0;
  });

  std::vector<double> centred = values.entries;
  for (double& value : centred) value -= prior.mean;
  whitened = times(inverse_factor, centred);
  if (std::isnan(jitter) || !std::isfinite(std::reduce(whitened.begin(), whitened.end()))) {
    throw argument_error(
        "gaussian_process: the covariance cannot be factored; are the length scales and the signal "
        "variance in the data's units?");
  }
  fitted = values.entries;
  for (std::size_t t = 0; t < n; ++t) {
    for (std::size_t s = 0; s <= t; ++s) {
      fitted[s] -= (prior.noise_variances[s] + jitter) * inverse_factor[t][s] * whitened[t];
    }
  }
}

correlation model::between(std::span<const double> a, std::span<const double> b) const {
  double squared = 0;
  for (std::size_t c = 0; c < a.size(); ++c) {
    const double difference = (a[c] - b[c]) / prior.length_scales[c];
    squared += difference * difference;
  }
  return {prior.kernel, squared};
}

prediction model::predict(std::span<const double> point) const {
  if (point.size() != inputs.columns) {
    throw shape_error(concat("predict: the point has ", point.size(),
                             " coordinates, but the process has ", inputs.columns, " dimensions"));
  }
  for (const double coordinate : point) require_finite("predict: a coordinate", coordinate);
  std::vector<double> covariances(inputs.rows);
  for (std::size_t t = 0; t < inputs.rows; ++t) {
    covariances[t] = prior.signal_variance * between(point, inputs[t]).value;
  }
  const std::vector<double> projected = times(inverse_factor, covariances);
  return {prior.mean + dot(projected, whitened),
          std::sqrt(std::max(prior.signal_variance - dot(projected, projected), 0.0))};
}

model_layout::model_layout(const table& observed)
    : padded(codegen::round_up(observed.rows, 8)),
      whitened(codegen::round_up(observed.columns, 8)),
      inputs(whitened + padded),
      inverse(inputs + observed.columns * padded),
      inverse_transposed(inverse + padded * padded),
      size(inverse_transposed + padded * padded) {}

device_model::device_model(model factored, element_type type, bridge::context_pointer context)
    : host(std::make_shared<const model>(std::move(factored))) {
  const model_layout layout(*host);
  const std::size_t n = host->inputs.rows;
  std::vector<double> packed(layout.size);
  const auto in_panels = [&](std::size_t row, std::size_t column) {
    return (row / 8 * layout.padded + column) * 8 + row % 8;
  };
  for (std::size_t c = 0; c < host->inputs.columns; ++c) {
    packed[layout.inverse_scales + c] = 1 / host->prior.length_scales[c];
    for (std::size_t t = 0; t < layout.padded; ++t) {
      packed[layout.inputs + c * layout.padded + t] = host->inputs[std::min(t, n - 1)][c];
    }
  }
  for (std::size_t t = 0; t < n; ++t) {
    packed[layout.whitened + t] = host->whitened[t];
    for (std::size_t s = 0; s <= t; ++s) {
      packed[layout.inverse + in_panels(t, s)] = host->inverse_factor[t][s];
      packed[layout.inverse_transposed + in_panels(s, t)] = host->inverse_factor[t][s];
    }
  }
  array = bridge::allocate(type, {codegen::shape::vector(layout.size), context}, true,
                           bridge::contents::unset);
  upload_rounded(array, packed);
}

}  // namespace viennacl::ext::bayesopt
