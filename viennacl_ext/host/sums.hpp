#pragma once

#include <cstddef>
#include <span>

#include "viennacl_ext/host/values.hpp"

/// Sums in higher precision, each with the slack that a device's rounding calls for. They are
/// compiled for the types that sums have: the two 64-bit integers, float and double.
namespace viennacl::ext::host {

/// The terms of one result.
template <class T>
struct terms {
  std::span<const T> entries;
  const double* slack = nullptr;  ///< null if all are 0
  std::size_t line = 0;           ///< the length of a row, if these are the rows of a matrix
  bool selects = false;           ///< a mask, whose 0 drops even an infinity or a NaN

  double slack_at(std::size_t at) const { return slack ? slack[at] : 0; }
};

template <class T>
terms<T> terms_in(const values<T>& all, std::size_t first, std::size_t count) {
  return {{all.entries.data() + first, count}, all.slack.empty() ? nullptr : &all.slack[0] + first};
}

/// The most additions that a term passes through on a device. A reduction adds short runs, then
/// their sums, and compensates where there are many; a matrix product may add all in one run.
inline constexpr std::size_t deepest_reduction = 1100;
inline constexpr std::size_t deepest_product = 65536;

template <class T>
bounded<T> sum(const terms<T>& added);
template <class T>
bounded<T> sum_of_products(const terms<T>& a, const terms<T>& b,
                           std::size_t deepest = deepest_reduction);
/// Entry i of `sums` is that of the terms up to and with i.
template <class T>
void running_sums(const terms<T>& added, std::size_t deepest, std::span<bounded<T>> sums);

// These two are for float and double alone.
template <class T>
bounded<T> mean(const terms<T>& all);
template <class T>
bounded<T> norm_2(const terms<T>& all);

}  // namespace viennacl::ext::host
