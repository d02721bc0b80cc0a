#pragma once

#include <cmath>
#include <limits>
#include <type_traits>
#include <vector>

#include <Eigen/Core>

#include "viennacl_ext/host/walk.hpp"

/// Expressions evaluated by Eigen, as a check on the devices. Eigen appears in headers only: its
/// allocator changes with the instruction set, so no Eigen object may cross between the compiled
/// library and a program built with other flags.
namespace viennacl::ext::host {

using Eigen::Index;

/// The slack of an entry that could be anything.
inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// One entry with its slack.
template <class T>
struct bounded {
  T value;
  double slack = 0;
};

/// An expression's entries, each with its slack: how far a correct device may differ, given its
/// rounding and the order of its sums. A mask's entry with a slack of 1 could be either.
template <class T>
struct values {
  values() = default;
  explicit values(const codegen::shape& extents)
      : shape(extents), entries(static_cast<Index>(extents.entries())) {}

  double slack_at(Index at) const {
    return slack.empty() ? 0 : slack[static_cast<std::size_t>(at)];
  }
  void set_slack(Index at, double amount) {
    if (amount == 0 && slack.empty()) return;
    slack.resize(shape.entries());
    slack[static_cast<std::size_t>(at)] = std::fmin(amount, unbounded);  // Also for NaN.
  }
  void set(Index at, const bounded<T>& entry) {
    entries[at] = entry.value;
    set_slack(at, entry.slack);
  }

  codegen::shape shape;
  Eigen::ArrayX<T> entries;
  std::vector<double> slack;  ///< empty if all are 0
};

/// Whether the device that the host is to match may take subnormal floats for 0.
inline constinit thread_local bool may_flush = false;

template <class T>
void allow_flushing(values<T>& some) {
  if constexpr (std::is_same_v<T, float>) {
    for (Index at = 0; may_flush && at < some.entries.size(); ++at) {
      if (std::fpclassify(some.entries[at]) != FP_SUBNORMAL) continue;
      some.set_slack(at, some.slack_at(at) + std::abs(static_cast<double>(some.entries[at])));
    }
  }
}

/// What the host computes in where a device rounds to T. It holds any 64-bit integer too.
template <class T>
using wider = std::conditional_t<std::is_same_v<T, float>, double, long double>;

/// 0 between two NaNs, and unbounded between a NaN and a number.
template <class T>
double distance(T a, T b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
  if (std::isnan(a) || std::isnan(b)) return unbounded;
  return static_cast<double>(std::abs(static_cast<long double>(a) - static_cast<long double>(b)));
}

template <class T>
values<T> taken_at(const values<T>& source, const codegen::shape& shape,
                   const std::vector<std::ptrdiff_t>& offsets) {
  values<T> taken(shape);
  Index at = 0;
  for (const Index offset : offsets) {
    taken.entries[at] = source.entries[offset];
    taken.set_slack(at++, source.slack_at(offset));
  }
  return taken;
}

/// Repeats the entries along the dimensions that they lack.
template <class T>
values<T> stretched(values<T> source, const codegen::shape& shape) {
  if (source.shape == shape) return source;
  return taken_at(source, shape, walk(shape, strides_of(source.shape)));
}

}  // namespace viennacl::ext::host
