#pragma once

#include <utility>

#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext::nn {

/// The class probabilities for a matrix with a row of scores per example. The gradient of the
/// summed cross-entropy with respect to the scores is this minus the one-hot labels.
template <expr::array_operand Scores>
auto softmax(Scores&& scores) {
  const auto each = each_row(std::forward<Scores>(scores));
  // Less their largest, the scores cannot overflow.
  const auto weights = element_exp(each - ext::max(each));
  return stack_rows(weights / ext::sum(weights));
}

}  // namespace viennacl::ext::nn
