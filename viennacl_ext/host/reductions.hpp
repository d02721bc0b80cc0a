#pragma once

#include <algorithm>
#include <cstdint>

#include "viennacl_ext/host/values.hpp"

namespace viennacl::ext::host {

/// The terms of one result.
template <class T>
struct terms {
  Eigen::Map<const Eigen::ArrayX<T>> entries;
  const double* slack;  ///< null if all are 0

  double slack_at(Index at) const { return slack ? slack[at] : 0; }
  double magnitude(Index at) const { return std::abs(static_cast<double>(entries[at])); }
};

/// What sums are taken in: wider than the device's floats, and wrapping like its integers.
template <class T>
using total_type =
    std::conditional_t<std::is_integral_v<T>, std::uint64_t,
                       std::conditional_t<std::is_same_v<T, float>, double, long double>>;

/// The most additions that a term of a reduction passes through on a device: it adds short runs,
/// then their sums, and compensates where there are many.
inline constexpr Index deepest_reduction = 1100;

/// The slack of a sum, from the sum of its terms' magnitudes and the slack that they bring.
template <class T>
double slack_of_sum(T sum, double magnitudes, double inherited, Index additions) {
  if constexpr (std::is_floating_point_v<T>) {
    using limits = std::numeric_limits<T>;
    if (magnitudes > limits::max() && std::isfinite(magnitudes)) return unbounded;  // May overflow.
    if (!std::isfinite(sum)) return inherited < unbounded ? 0 : unbounded;
    if (magnitudes + inherited == 0) return 0;
    return inherited + static_cast<double>(additions + 2) *
                           (limits::epsilon() / 2 * (magnitudes + inherited) + limits::min());
  }
  return inherited;
}

template <class T>
bounded<T> sum(const terms<T>& added) {
  const auto total = static_cast<T>(added.entries.template cast<total_type<T>>().sum());
  double magnitudes = 0;
  double inherited = 0;
  for (Index at = 0; at < added.entries.size(); ++at) {
    magnitudes += added.magnitude(at);
    inherited += added.slack_at(at);
  }
  return {total, slack_of_sum(total, magnitudes, inherited,
                              std::min(added.entries.size(), deepest_reduction))};
}

template <class T>
bounded<T> sum_of_products(const terms<T>& a, const terms<T>& b) {
  using wide = total_type<T>;
  const auto total =
      static_cast<T>((a.entries.template cast<wide>() * b.entries.template cast<wide>()).sum());
  double magnitudes = 0;
  double inherited = 0;
  for (Index at = 0; at < a.entries.size(); ++at) {
    magnitudes += a.magnitude(at) * b.magnitude(at);
    if (a.slack_at(at) > 0) inherited += a.slack_at(at) * (b.magnitude(at) + b.slack_at(at));
    if (b.slack_at(at) > 0) inherited += b.slack_at(at) * a.magnitude(at);
  }
  return {total, slack_of_sum(total, magnitudes, inherited,
                              std::min(a.entries.size(), deepest_reduction))};
}

template <class T>
bounded<T> norm_2(const terms<T>& all) {
  const auto norm = static_cast<T>(all.entries.template cast<long double>().matrix().norm());
  double inherited = 0;
  for (Index at = 0; all.slack && at < all.entries.size(); ++at) {
    inherited = std::hypot(inherited, all.slack[at]);
  }
  // The root halves the error of the sum, and adds a few roundings of its own.
  return {norm, slack_of_sum(norm, norm, inherited,
                             std::min(all.entries.size(), deepest_reduction) / 2 + 16)};
}

/// The largest or the smallest term, which is NaN if any is.
template <bool Largest, class T>
bounded<T> extreme(const terms<T>& all) {
  using limits = std::numeric_limits<T>;
  if (all.entries.size() == 0) {
    if constexpr (limits::has_infinity) return {Largest ? -limits::infinity() : limits::infinity()};
    return {Largest ? limits::lowest() : limits::max()};
  }
  bounded<T> best{Largest ? all.entries.template maxCoeff<Eigen::PropagateNaN>()
                          : all.entries.template minCoeff<Eigen::PropagateNaN>()};
  for (Index at = 0; all.slack && at < all.entries.size(); ++at) {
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
  bounded<std::int64_t> first{0};
  while (distance(all.entries[first.value], best) > 0) ++first.value;
  for (Index at = 0; all.slack && at < all.entries.size(); ++at) {
    const double reach = all.slack[at] + all.slack[first.value];
    if (reach > 0 && distance(all.entries[at], best) <= reach) {
      first.slack = std::max(first.slack, distance<Index>(at, first.value));
    }
  }
  return first;
}

/// Calls `fold` with each result's terms. The operands are stretched to `all`.
template <class R, class Fold, class... Ts>
values<R> folded(Fold fold, const codegen::shape& all, const codegen::shape& kept,
                 const values<Ts>&... operands) {
  const dimension_order order =
      ending_with(static_cast<codegen::dimension_set>(all.dimensions & ~kept.dimensions));
  values<R> result(kept);
  [&](const values<Ts>&... lined_up) {
    const Index length =
        static_cast<Index>(all.entries()) / std::max<Index>(result.entries.size(), 1);
    for (Index at = 0; at < result.entries.size(); ++at) {
      const bounded<R> total = fold(
          terms<Ts>{{lined_up.entries.data() + at * length, length},
                    lined_up.slack.empty() ? nullptr : lined_up.slack.data() + at * length}...);
      result.entries[at] = total.value;
      result.set_slack(at, total.slack);
    }
  }(taken_at(operands, all, walk(all, strides_of(operands.shape), order))...);
  return result;
}

}  // namespace viennacl::ext::host
