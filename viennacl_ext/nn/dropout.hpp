#pragma once

#include <utility>

#include "viennacl_ext/expr/expressions.hpp"

namespace viennacl::ext::nn {

/// Keeps each entry with probability `keep` and divides it by `keep`; the others become 0. The
/// backward pass is the same call, with the same key, on the gradient.
template <expr::array_operand Units>
auto dropout(Units&& units, double keep, const random_key& key) {
  using tree = expr::node_of<Units>;
  static_assert(is_floating(tree::type), "viennacl_ext: dropout takes float or double.");
  expr::require_probability("dropout", keep);
  tree kept = lazy(std::forward<Units>(units));
  const auto mask = expr::bernoulli_mask<tree::dimensions>(kept.shape(), keep, key);
  return element_prod(mask, std::move(kept) * (1 / keep));
}

}  // namespace viennacl::ext::nn
