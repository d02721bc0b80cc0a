#pragma once

#include "viennacl_ext/bayesopt/options.hpp"
#include "viennacl_ext/bayesopt/table.hpp"

namespace viennacl::ext::bayesopt {

/// Maximises the marginal likelihood, times wide priors that decide where few observations cannot.
/// The inputs are scaled to about the unit cube, and the column of values to mean 0 and variance 1.
/// `known` has a length scale for each dimension, or none. A fitted noise variance is at least
/// `least_noise` times the signal's.
hyperparameters fit_hyperparameters(const table& inputs, const table& values,
                                    const known_hyperparameters& known, double least_noise);

}  // namespace viennacl::ext::bayesopt
