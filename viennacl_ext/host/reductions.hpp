#pragma once

#include <algorithm>
#include <cstdint>

#include "viennacl_ext/host/sums.hpp"

namespace viennacl::ext::host {

/// The largest or the smallest term, which is NaN if any is.
template <bool Largest, class T>
bounded<T> extreme(const terms<T>& all) {
  using limits = std::numeric_limits<T>;
  if (all.entries.empty()) {
    if constexpr (limits::has_infinity) return {Largest ? -limits::infinity() : limits::infinity()};
    return {Largest ? limits::lowest() : limits::max()};
  }
  const Eigen::Map<const Eigen::ArrayX<T>> entries(all.entries.data(), std::ssize(all.entries));
  bounded<T> best{Largest ? entries.template maxCoeff<Eigen::PropagateNaN>()
                          : entries.template minCoeff<Eigen::PropagateNaN>()};
  for (std::size_t at = 0; all.slack && at < all.entries.size(); ++at) {
    const double reach = all.slack[at] - distance(all.entries[at], best.value);
    if (reach > best.slack || all.slack[at] == unbounded) {
      best.slack = std::isnan(reach) ? unbounded : reach;
    }
  }
  return best;
}

/// The first position of the extreme. Its slack reaches every term that might win instead.
template <bool Largest, class T>
bounded<std::int64_t> first_extreme(const terms<T>& all) {
  const T best = extreme<Largest>(all).value;
  std::size_t first = 0;
  while (distance(all.entries[first], best) > 0) ++first;
  double slack = 0;
  for (std::size_t at = 0; all.slack && at < all.entries.size(); ++at) {
    const double reach = all.slack[at] + all.slack[first];
    if (reach > 0 && distance(all.entries[at], best) <= reach) {
      slack = std::max(slack, distance(at, first));
    }
  }
  return {static_cast<std::int64_t>(first), slack};
}

/// Calls `fold` with each result's terms. The operands are stretched to `all`.
template <class R, class Fold, class... Ts>
values<R> folded(Fold fold, const codegen::shape& all, const codegen::shape& kept,
                 const values<Ts>&... operands) {
  const auto along = static_cast<codegen::dimension_set>(all.dimensions & ~kept.dimensions);
  const std::size_t length = all.entries_along(along);
  const auto terms_of = [&](const auto& lined_up, Index at) {
    auto some = terms_in(lined_up, static_cast<std::size_t>(at) * length, length);
    if (along == codegen::matrix_dimensions) some.line = all[codegen::column];
    return some;
  };
  values<R> result(kept);
  [&](const values<Ts>&... lined_up) {
    for (Index at = 0; at < result.entries.size(); ++at) {
      result.set(at, fold(terms_of(lined_up, at)...));
    }
  }(taken_at(operands, all, walk(all, strides_of(operands.shape), ending_with(along)))...);
  return result;
}

}  // namespace viennacl::ext::host
