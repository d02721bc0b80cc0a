#pragma once

#include <functional>
#include <numeric>
#include <span>
#include <vector>

/// Minimising a smooth function of a few numbers, on the host.
namespace viennacl::ext::bayesopt {

using numbers = std::vector<double>;

/// Over the length of `a`.
inline double dot(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

struct evaluated {
  numbers at, gradient;
  double loss;
};

/// The local minimum that BFGS reaches from `start`, to about 1e-4 in the loss.
evaluated minimum_of(const std::function<evaluated(const numbers&)>& loss, const numbers& start);

}  // namespace viennacl::ext::bayesopt
