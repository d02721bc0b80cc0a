#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "viennacl_ext/bayesopt/options.hpp"
#include "viennacl_ext/bayesopt/table.hpp"
#include "viennacl_ext/bridge/array.hpp"

namespace viennacl::ext::bayesopt {

/// A covariance for a signal variance of 1. Its derivative by a scaled coordinate of the first
/// point is -slope times the points' difference in that.
struct correlation {
  correlation(covariance_kernel kernel, double squared_distance);

  double value, slope;
};

/// A factorisation fails at a pivot that rounding could have made up, a quarter of the first jitter
/// or less. It is then tried again with that on the diagonal, and ten times more each time.
struct jitter_ladder {
  jitter_ladder(codegen::element_type type, double signal_variance)
      : first((type == codegen::element_type::f64 ? 1e-12 : 1e-6) * signal_variance),
        steps(type == codegen::element_type::f64 ? 11 : 5) {}

  /// The least jitter for which `least_pivot_with` gives enough; NaN if there is none.
  double climb(auto least_pivot_with) const {
    for (std::size_t step = 0; step <= steps; ++step) {
      const double jitter = step == 0 ? 0 : first * std::pow(10, step - 1);
      if (least_pivot_with(jitter) > first / 4) return jitter;
    }
    return NAN;
  }

  double first;
  std::size_t steps;
};

/// Replaces a symmetric matrix by the inverse of its lower Cholesky factor, if it has one.
using factor_inverter = bool (*)(table& matrix);

/// Throws unless there are finite inputs with a finite value for each row.
void check_observations(std::string_view operation, const table& inputs, const table& values,
                        codegen::element_type type);

/// Throws if a model of these inputs cannot fit on the host or the current device, as it would
/// otherwise do only once it is factored.
void require_room_for_model(const table& inputs, codegen::element_type type);

struct prediction {
  double mean;
  double deviation;  ///< of the function itself, without the noise
};

/// A Gaussian process with its observations, factored, on the host.
struct model {
  /// Checks everything. `type` is what the device is to compute in.
  model(table observed, const table& values, hyperparameters chosen, codegen::element_type type,
        factor_inverter invert);

  correlation between(std::span<const double> a, std::span<const double> b) const;
  prediction predict(std::span<const double> point) const;

  table inputs;
  hyperparameters prior;         ///< with a length scale for each dimension
  table inverse_factor;          ///< of the observations' covariance
  std::vector<double> whitened;  ///< that times the values, less the prior's mean
  std::vector<double> fitted;    ///< the posterior mean at each observation
  double jitter;
};

/// Where a model's parts lie in its array on the device, in entries.
struct model_layout {
  explicit model_layout(const table& observed);
  explicit model_layout(const model& laid_out) : model_layout(laid_out.inputs) {}

  std::size_t padded;  ///< the observations, in whole packets
  std::size_t inverse_scales = 0, whitened, inputs, inverse, inverse_transposed, size;
};

/// A model with its copy on a device.
struct device_model {
  /// A null context is the current one.
  device_model(model factored, codegen::element_type type, bridge::context_pointer context = {});

  std::shared_ptr<const model> host;
  bridge::array array;
};

}  // namespace viennacl::ext::bayesopt
