#pragma once

#include <vector>

#include "viennacl_ext/bayesopt/model.hpp"

namespace viennacl::ext::bayesopt {

/// All that suggest() reports beside its points, in the units of the observations.
struct suggestion_report {
  bayesopt::goal goal = goal::minimize;
  std::vector<prediction> predictions;  ///< of each point
  double best = 0;                      ///< the best predicted mean at an observed point
  double expected_improvement = 0;      ///< on that, of the new and the pending points together
  double standard_error = 0;
  double jitter = 0;  ///< the larger of the observations' and the points'
  hyperparameters prior;
  double fit_seconds = 0;      ///< on the host
  double compute_seconds = 0;  ///< of the search on the device
};

struct advice {
  table points;
  suggestion_report report;
};

/// suggest() without Eigen: it checks and scales the data, fits a process and searches it.
advice advise(const table& inputs, const table& values, const table& pending,
              const suggest_options& options, factor_inverter invert);

}  // namespace viennacl::ext::bayesopt
