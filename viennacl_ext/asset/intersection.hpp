#pragma once

#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext::asset {

/// Entry (a, b) is the number of neurons that fire both in bin a of `first` and in bin b of
/// `second`, which are masks of neurons by bins. Counts of spikes give the sum of their products.
template <expr::array_operand First, expr::array_operand Second>
auto intersection(const First& first, const Second& second) {
  return ext::prod(ext::trans(first), lazy(second));
}

/// What an overlap is divided by: of the two bins' sets of neurons, the smaller size, the geometric
/// mean of the sizes, or the size of the union.
enum class normalisation { min, geometric_mean, set_union };

/// For display. 0 where either bin is empty.
template <normalisation By, class T = double, expr::array_operand First, expr::array_operand Second>
auto normalised_intersection(const First& first, const Second& second) {
  const auto overlap = cast<T>(intersection(as_mask(first), as_mask(second)));
  const auto x = as_column(cast<T>(column_count(first)));
  const auto y = as_row(cast<T>(column_count(second)));
  const auto over = [&](const auto& divisor) {
    return where(overlap > 0, element_div(overlap, divisor), 0);
  };
  if constexpr (By == normalisation::min) {
    return over(element_min(x, y));
  } else if constexpr (By == normalisation::geometric_mean) {
    return over(element_sqrt(element_prod(x, y)));
  } else {
    return over(x + y - overlap);
  }
}

}  // namespace viennacl::ext::asset
