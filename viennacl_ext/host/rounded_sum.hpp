#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "viennacl_ext/host/values.hpp"

namespace viennacl::ext::host {

/// Whether signs (-1, 0 or 1) depend on those a power of two or a `line` before them. A device adds
/// such strides apart, so its partial sums may then be far larger than those of a plain loop.
bool follow_a_pattern(std::span<const std::int8_t> signs, std::size_t line);

/// A sum in higher precision, and how far one in T may stray from it if no term passes through more
/// than `deepest` additions.
///
/// At worst, each of those rounds by the most that it can, and all the same way. That bound is so
/// wide that it passes sums that lack terms, and it is kept for signs that follow a pattern.
/// Otherwise the errors mostly cancel, and grow with the root of the depth. They do not if values
/// repeat or are too small to count, which shows as drift in a plain loop that runs alongside.
template <class T>
class rounded_sum {
  using wide = wider<T>;
  using limits = std::numeric_limits<T>;
  static constexpr wide half_ulp = limits::epsilon() / 2;

 public:
  rounded_sum(std::size_t deepest, bool has_pattern)
      : deepest_(deepest), has_pattern_(has_pattern) {}

  void add(wide term, double slack) {
    // Knuth's two-sum keeps what even the wide addition loses.
    const wide next = total_ + term, taken = next - total_;
    lost_ += (total_ - (next - taken)) + (term - taken);
    total_ = next;
    plain_loop_ = static_cast<T>(plain_loop_ + term);

    ++terms_;
    inherited_ += slack;
    if (std::isfinite(term)) magnitudes_ += std::abs(term);
    squares_ += term * term;
    partial_squares_ += total_ * total_;
    largest_partial_ = std::max(largest_partial_, std::abs(total_));
    loop_error_ = std::max(loop_error_, std::abs(plain_loop_ - total_));
  }

  bounded<T> result() const {
    const auto sum = static_cast<T>(std::isfinite(total_) ? total_ + lost_ : total_);
    // Some order may overflow, even against an infinite term.
    if (magnitudes_ > limits::max() && !std::isnan(sum)) return {sum, unbounded};
    if (!std::isfinite(total_)) return {sum, inherited_ < unbounded ? 0 : unbounded};
    if (magnitudes_ + inherited_ == 0) return {sum};
    const auto depth = static_cast<wide>(std::min(terms_, deepest_) + 2);
    const wide worst = depth * half_ulp * magnitudes_;
    const wide rounding = has_pattern_ ? worst : std::min(worst, chance(depth) + drift());
    return {sum, static_cast<double>(rounding + inherited_ * (1 + depth * half_ulp) +
                                     depth * limits::min())};
  }

 private:
  /// One rounding of each term, and what independent errors exceed less than once in 10^10 sums.
  wide chance(wide depth) const {
    const wide partial = std::max(std::sqrt(squares_), largest_partial_);
    return half_ulp * (magnitudes_ + 8 * std::sqrt(depth) * partial);
  }
  /// The plain loop's error beyond chance, with a margin for other orders.
  wide drift() const {
    return 4 * std::max<wide>(loop_error_ - 2 * half_ulp * std::sqrt(partial_squares_), 0);
  }

  std::size_t deepest_;
  bool has_pattern_;
  std::size_t terms_ = 0;
  T plain_loop_ = 0;
  double inherited_ = 0;
  wide total_ = 0, lost_ = 0, magnitudes_ = 0, squares_ = 0;
  wide partial_squares_ = 0, largest_partial_ = 0, loop_error_ = 0;
};

}  // namespace viennacl::ext::host
