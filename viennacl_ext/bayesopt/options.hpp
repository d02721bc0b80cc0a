#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace viennacl::ext::bayesopt {

enum class generator { sobol, philox };

/// Which normals to use. Sample n depends on n, the seed and the generator alone.
struct sampling {
  std::size_t samples = 512;
  std::uint64_t seed = 0;
  bayesopt::generator generator = generator::sobol;
};

/// Of the log form. The defaults are those of Ament et al. (2023), for values of about unit size.
struct smoothing {
  double clamp_width = 1e-6;    ///< of max(gain, 0), in the values' units
  double maximum_width = 1e-2;  ///< of the maximum over the points, as a difference of logarithms
};

enum class covariance_kernel { squared_exponential, matern52 };

struct hyperparameters {
  covariance_kernel kernel = covariance_kernel::matern52;
  double signal_variance = 1;
  std::vector<double> length_scales{1};    ///< one for all dimensions, or one for each
  std::vector<double> noise_variances{0};  ///< one for all observations, or one for each
  double mean = 0;                         ///< of the prior
};

/// In the units of the observations. What is left out is fitted.
struct known_hyperparameters {
  covariance_kernel kernel = covariance_kernel::matern52;
  std::optional<double> signal_variance = {};
  std::optional<double> noise_variance = {};
  std::vector<double> length_scales = {};  ///< none, one for all dimensions, or one for each
};

struct interval {
  double low, high;
};

enum class goal { minimize, maximize };

struct suggest_options {
  std::vector<interval> bounds;  ///< one for each dimension
  std::size_t q = 1;
  bayesopt::goal goal = goal::minimize;
  std::uint64_t seed = 0;
  known_hyperparameters known = {};
  std::size_t samples = 512;
  std::size_t starts = 16;
  std::size_t steps = 100;  ///< of gradient ascent
  bool use_float = false;   ///< as a device without double does anyway
  std::function<void(std::size_t steps_done)> progress = nullptr;
};

}  // namespace viennacl::ext::bayesopt
