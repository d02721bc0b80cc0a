#include "viennacl_ext/host/sums.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "viennacl_ext/host/rounded_sum.hpp"

namespace viennacl::ext::host {
namespace {

/// Integers wrap, as a device's do.
template <class T>
using wide = std::conditional_t<std::is_integral_v<T>, std::uint64_t, wider<T>>;

/// A term without its rounding, and the slack that it brings.
template <class T>
struct exact_term {
  wide<T> value;
  double slack;
};

/// Adds `term_at(n)` for each n below `size`, and calls `after` with n and a function that gives
/// the sum so far.
template <class T>
bounded<T> add_up(std::size_t size, std::size_t line, std::size_t deepest, auto term_at,
                  auto after) {
  if constexpr (std::is_integral_v<T>) {
    exact_term<T> total{0, 0};
    const auto so_far = [&] { return bounded<T>{static_cast<T>(total.value), total.slack}; };
    for (std::size_t at = 0; at < size; ++at) {
      const exact_term<T> term = term_at(at);
      total = {total.value + term.value, total.slack + term.slack};
      after(at, so_far);
    }
    return so_far();
  } else {
    std::vector<std::int8_t> signs(size);
    for (std::size_t at = 0; at < size; ++at) {
      const wide<T> term = term_at(at).value;
      signs[at] = static_cast<std::int8_t>((term > 0) - (term < 0));
    }
    rounded_sum<T> total(deepest, follow_a_pattern(signs, line));
    const auto so_far = [&] { return total.result(); };
    for (std::size_t at = 0; at < size; ++at) {
      const exact_term<T> term = term_at(at);
      total.add(term.value, term.slack);
      after(at, so_far);
    }
    return so_far();
  }
}

constexpr auto nothing_more = [](std::size_t /*at*/, const auto& /*so_far*/) {};

template <class T>
auto plain_terms(const terms<T>& added) {
  return [&](std::size_t at) {
    return exact_term<T>{static_cast<wide<T>>(added.entries[at]), added.slack_at(at)};
  };
}

/// The power of two that brings the largest finite term near 1, so that nothing overflows.
template <class T>
wide<T> scale_of(const terms<T>& all) {
  T largest = std::numeric_limits<T>::min();
  for (const T entry : all.entries) {
    if (std::isfinite(entry)) largest = std::max(largest, std::abs(entry));
  }
  return std::ldexp(wide<T>{1}, -std::ilogb(largest));
}

/// With some more roundings of the result.
template <class T>
bounded<T> rounded(wide<T> value, wide<T> slack, int roundings) {
  using limits = std::numeric_limits<T>;
  const auto entry = static_cast<T>(value);
  if (!std::isfinite(entry)) return {entry, slack < unbounded ? 0 : unbounded};
  if (value == 0 && slack == 0) return {entry};
  return {entry, static_cast<double>(
                     slack + static_cast<wide<T>>(roundings) *
                                 (limits::epsilon() / 2 * std::abs(value) + limits::min()))};
}

}  // namespace

template <class T>
bounded<T> sum(const terms<T>& added) {
  return add_up<T>(added.entries.size(), added.line, deepest_reduction, plain_terms(added),
                   nothing_more);
}

template <class T>
bounded<T> sum_of_products(const terms<T>& a, const terms<T>& b, std::size_t deepest) {
  const auto product = [&](std::size_t at) {
    const T x = a.entries[at], y = b.entries[at];
    const double x_slack = a.slack_at(at), y_slack = b.slack_at(at);
    const bool is_dropped = (a.selects && x == 0) || (b.selects && y == 0);
    exact_term<T> term{is_dropped ? 0 : static_cast<wide<T>>(x) * static_cast<wide<T>>(y), 0};
    if (is_dropped && (a.selects ? x_slack : y_slack) == 0) return term;
    if (x_slack > 0) term.slack += x_slack * (std::abs(static_cast<double>(y)) + y_slack);
    if (y_slack > 0) term.slack += y_slack * std::abs(static_cast<double>(x));
    return term;
  };
  return add_up<T>(a.entries.size(), a.line, deepest, product, nothing_more);
}

template <class T>
void running_sums(const terms<T>& added, std::size_t deepest, std::span<bounded<T>> sums) {
  add_up<T>(added.entries.size(), 0, deepest, plain_terms(added),
            [&](std::size_t at, const auto& so_far) { sums[at] = so_far(); });
}

template <class T>
bounded<T> mean(const terms<T>& all) {
  const wide<T> scale = scale_of(all);
  const auto scaled = [&](std::size_t at) {
    return exact_term<T>{all.entries[at] * scale, static_cast<double>(all.slack_at(at) * scale)};
  };
  const auto [total, slack] =
      add_up<T>(all.entries.size(), all.line, deepest_reduction, scaled, nothing_more);
  const wide<T> divisor = scale * static_cast<wide<T>>(all.entries.size());
  return rounded<T>(total / divisor, slack / divisor, 8);  // OpenCL allows a division 2.5 ULP.
}

template <class T>
bounded<T> norm_2(const terms<T>& all) {
  const wide<T> scale = scale_of(all);
  const auto square = [&](std::size_t at) {
    const wide<T> scaled = all.entries[at] * scale;
    return exact_term<T>{scaled * scaled, 0};
  };
  const auto [squares, slack] =
      add_up<T>(all.entries.size(), 0, deepest_reduction, square, nothing_more);
  double inherited = 0;
  for (std::size_t at = 0; all.slack && at < all.entries.size(); ++at) {
    inherited = std::hypot(inherited, all.slack[at]);
  }
  const wide<T> norm = std::sqrt(wide<T>{squares}) / scale;
  // The root halves the sum's share of error. The device joins three of them with hypot.
  return rounded<T>(norm, inherited + (slack > 0 ? norm * slack / squares / 2 : 0), 18);
}

#define VIENNACL_EXT_SUMS(T)                                                          \
  template bounded<T> sum(const terms<T>&);                                           \
  template bounded<T> sum_of_products(const terms<T>&, const terms<T>&, std::size_t); \
  template void running_sums(const terms<T>&, std::size_t, std::span<bounded<T>>);
VIENNACL_EXT_SUMS(std::int64_t)
VIENNACL_EXT_SUMS(std::uint64_t)
VIENNACL_EXT_SUMS(float)
VIENNACL_EXT_SUMS(double)
#undef VIENNACL_EXT_SUMS
template bounded<float> mean(const terms<float>&);
template bounded<double> mean(const terms<double>&);
template bounded<float> norm_2(const terms<float>&);
template bounded<double> norm_2(const terms<double>&);

}  // namespace viennacl::ext::host
