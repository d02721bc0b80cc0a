#pragma once

#include <functional>
#include <vector>

/// Minimising a smooth function of a few numbers, on the host.
namespace viennacl::ext::bayesopt {

using numbers = std::vector<double>;

struct evaluated {
  numbers at, gradient;
  double loss;
};

/// The local minimum that BFGS reaches from `start`, to about 1e-4 in the loss.
evaluated minimum_of(const std::function<evaluated(const numbers&)>& loss, const numbers& start);

}  // namespace viennacl::ext::bayesopt
