#pragma once

#include <cstdint>
#include <utility>

#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext::nn {

/// The class probabilities for a matrix with a row of scores per example. The gradient of the
/// summed cross-entropy with respect to the scores is this minus the one-hot labels.
template <expr::array_operand Scores>
auto softmax(Scores&& scores) {
  const auto each = each_row(std::forward<Scores>(scores));
  // Less their largest, the scores cannot overflow. Only an unsigned 64-bit integer holds the
  // distance between any two integers.
  const auto weights = [&] {
    if constexpr (is_floating(expr::node_of<Scores>::type)) {
      return element_exp(each - ext::max(each));
    } else {
      return element_exp(
          -cast<double>(cast<std::uint64_t>(ext::max(each)) - cast<std::uint64_t>(each)));
    }
  }();
  return stack_rows(weights / ext::sum(weights));
}

}  // namespace viennacl::ext::nn
