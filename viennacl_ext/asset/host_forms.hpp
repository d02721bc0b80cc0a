#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "viennacl_ext/asset/filter.hpp"
#include "viennacl_ext/host/values.hpp"

/// What ASSET's nodes compute, in plain loops and extended precision, for compare().
namespace viennacl::ext::asset::plain {

/// Row by row.
struct table {
  std::size_t rows, columns;
  std::vector<double> entries;

  double operator()(std::size_t row, std::size_t column) const {
    return entries[row * columns + column];
  }
};

std::vector<double> rates(const table& fired, std::size_t width, double seconds);
std::vector<double> poisson_tails(const table& counts, const table& means);
std::vector<double> poisson_binomial_tails(const table& counts, const table& first,
                                           const table& second);
std::vector<double> neighbours(const table& tails, const filter& shape, const placement& part,
                               std::size_t rank);
std::vector<double> joint_tails(const table& tails, const filter& shape, const placement& part);
std::vector<double> row_joint_tails(const table& tails, std::size_t cells);

/// The entries, moved by `side` times their slack but not below 0.
template <class T>
table moved(const host::values<T>& operand, double side) {
  table shifted{operand.shape[codegen::row],
                operand.shape[codegen::column],
                {operand.entries.begin(), operand.entries.end()}};
  for (std::size_t at = 0; side != 0 && at < operand.slack.size(); ++at) {
    shifted.entries[at] = std::max(shifted.entries[at] + side * operand.slack[at], 0.0);
  }
  return shifted;
}

/// How far a kernel's tail may lie from the exact one, as a share of it.
template <class T>
inline constexpr double tail_accuracy = sizeof(T) == 4 ? 1e-4 : 1e-12;

/// `compute(side)` moves each operand to that side of its slack: 1 for the side that raises the
/// result. All these functions are monotone, so the two sides bound it.
template <class T>
host::values<T> bounded(const codegen::shape& shape, double accuracy, auto compute) {
  const std::vector<double> low = compute(-1);
  const std::vector<double> middle = compute(0);
  const std::vector<double> high = compute(1);
  host::values<T> result(shape);
  for (std::size_t at = 0; at < middle.size(); ++at) {
    const auto index = static_cast<host::Index>(at);
    result.entries[index] = static_cast<T>(middle[at]);
    if (std::isnan(middle[at])) continue;
    const double rounding = accuracy * high[at] + (accuracy > 0 ? least_tail<T> : 0);
    result.set_slack(index, std::max(high[at] - middle[at], middle[at] - low[at]) + rounding);
  }
  return result;
}

}  // namespace viennacl::ext::asset::plain
