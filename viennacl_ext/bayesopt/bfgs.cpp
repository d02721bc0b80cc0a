#include "viennacl_ext/bayesopt/bfgs.hpp"

#include <algorithm>
#include <cmath>

#include "viennacl_ext/bayesopt/table.hpp"

namespace viennacl::ext::bayesopt {
namespace {

/// Corrects an inverse Hessian by what a step has shown, as BFGS does.
void learn(table& inverse_hessian, const evaluated& from, const evaluated& to) {
  const std::size_t size = from.at.size();
  numbers step(size), change(size), expected(size);
  std::ranges::transform(to.at, from.at, step.begin(), std::minus());
  std::ranges::transform(to.gradient, from.gradient, change.begin(), std::minus());
  const double curvature = dot(step, change);
  if (!(curvature > 1e-12)) return;
  for (std::size_t i = 0; i < size; ++i) expected[i] = dot(inverse_hessian[i], change);
  const double stretch = 1 + dot(change, expected) / curvature;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      inverse_hessian[i][j] +=
          (stretch * step[i] * step[j] - expected[i] * step[j] - step[i] * expected[j]) / curvature;
    }
  }
}

}  // namespace

evaluated minimum_of(const std::function<evaluated(const numbers&)>& loss, const numbers& start) {
  const std::size_t size = start.size();
  evaluated here = loss(start);
  table inverse_hessian(size, size);
  for (std::size_t i = 0; i < size; ++i) inverse_hessian[i][i] = 1;
  for (int iteration = 0; iteration < 200; ++iteration) {
    numbers direction(size);
    for (std::size_t i = 0; i < size; ++i) direction[i] = -dot(inverse_hessian[i], here.gradient);
    const double descent = -dot(direction, here.gradient);
    if (!(descent > 1e-4)) break;
    evaluated next;
    double length = std::min(1.0, 2 / std::sqrt(dot(direction, direction)));
    for (int attempt = 0;; ++attempt, length /= 3) {
      if (attempt == 10) return here;  // Rounding has the last word.
      numbers tried = here.at;
      for (std::size_t i = 0; i < size; ++i) tried[i] += length * direction[i];
      next = loss(tried);
      if (next.loss <= here.loss - 1e-4 * length * descent) break;
    }
    learn(inverse_hessian, here, next);
    here = std::move(next);
  }
  return here;
}

}  // namespace viennacl::ext::bayesopt
