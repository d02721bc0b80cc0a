#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include "viennacl_ext/eigen/comparison.hpp"
#include "viennacl_ext/eigen/transfer.hpp"

namespace viennacl::ext {
namespace eigen {

template <class Tree>
auto on_device(const Tree& tree) {
  static_assert(expr::fits_container<Tree>,
                "viennacl_ext: compare takes a scalar, a vector or a matrix.");
  host::values<typename Tree::value_type> result(tree.shape());
  if constexpr (Tree::dimensions == codegen::scalar_dimensions) {
    bridge::read_back(tree, tree.domain().context, Tree::type, result.entries.data());
  } else {
    with_array(tree, [&](const bridge::array& value) {
      bridge::download(value, result.entries.data(), {tree.shape()[codegen::column]});
    });
  }
  return result;
}

/// A given tolerance replaces the expected values' slack.
template <class T, class Expected>
comparison tally(const host::values<T>& actual, const host::values<Expected>& expected,
                 const std::optional<tolerance>& given) {
  if (given) require_valid(*given);
  comparison report{actual.shape, codegen::element_type_of<T>()};
  for (Eigen::Index at = 0; at < actual.entries.size(); ++at) {
    const auto wanted = static_cast<long double>(expected.entries[at]);
    const double size = std::isfinite(wanted) ? static_cast<double>(std::abs(wanted)) : 0;
    report.add(static_cast<std::size_t>(at), actual.entries[at], wanted,
               given ? given->absolute + given->relative * size : expected.slack_at(at));
  }
  return report;
}

/// The caller's result, as entries that go row by row.
template <codegen::dimension_set Dimensions, class Result>
auto brought(const Result& result) {
  if constexpr (expr::host_number<Result>) {
    static_assert(Dimensions == codegen::scalar_dimensions,
                  "viennacl_ext: only a scalar is compared with a number.");
    return host::constant(result);
  } else {
    using T = typename Result::Scalar;
    host::values<T> copied(shape_of<Dimensions>(result));
    Eigen::Map<dense<T, true>>(copied.entries.data(), result.rows(), result.cols()) =
        result.matrix();
    return copied;
  }
}

/// The coarser rounding of the two sides; 0 if the device's result is not floating.
template <class T, class Expected>
double rounding_of(const host::values<Expected>& /*expected*/) {
  if (!std::is_floating_point_v<T>) return 0;
  return std::max<double>(std::numeric_limits<T>::epsilon(),
                          std::numeric_limits<Expected>::epsilon());
}

/// For a stored result, of which nothing is known but its type: 64 roundings, of an entry and of
/// a typical one, since the entry may be a sum that cancelled.
template <class T, class Expected>
tolerance typical_tolerance(const host::values<Expected>& expected) {
  const double relative = 64 * rounding_of<T>(expected);
  std::vector<double> sizes;
  for (const Expected entry : expected.entries) {
    if (std::isfinite(entry)) sizes.push_back(std::abs(static_cast<double>(entry)));
  }
  if (sizes.empty()) return {};
  const auto median = sizes.begin() + std::ssize(sizes) / 2;
  std::nth_element(sizes.begin(), median, sizes.end());
  return {relative * *median, relative};
}

}  // namespace eigen

/// Evaluates an expression on its device and with Eigen. By default each entry gets the tolerance
/// that rounding calls for, given the types, the functions and the terms of the sums behind it.
template <expr::array_operand Value>
comparison compare(const Value& value, const std::optional<tolerance>& given = {}) {
  const auto tree = lazy(value);
  const eigen::matching_device matching(tree.domain().context);
  const auto actual = eigen::on_device(tree);
  return eigen::tally(actual, tree.on_host(), given);
}

/// Compares with a result that the caller computed: an Eigen object, or a number for a scalar.
template <expr::array_operand Value, class Result>
requires eigen::dense_object<Result> || expr::host_number<Result> comparison
compare(const Value& value, const Result& result, std::optional<tolerance> given = {}) {
  using T = typename expr::node_of<Value>::value_type;
  const auto tree = lazy(value);
  auto expected = eigen::brought<expr::node_of<Value>::dimensions>(result);
  bridge::require_same_shape("compare", expected.shape, tree.shape());
  const eigen::matching_device matching(tree.domain().context);
  const auto actual = eigen::on_device(tree);
  if constexpr (expr::in_memory<Value>) {
    if (!given) given = eigen::typical_tolerance<T>(expected);
  } else if (!given) {
    // Both sides round, and the caller's formula may differ by a few roundings more.
    const auto bounds = tree.on_host();
    const double rounding = 4 * eigen::rounding_of<T>(expected);
    for (Eigen::Index at = 0; at < bounds.entries.size(); ++at) {
      const double size = std::abs(static_cast<double>(bounds.entries[at]));
      expected.set_slack(at, 2 * bounds.slack_at(at) + (std::isfinite(size) ? rounding * size : 0));
    }
  }
  return eigen::tally(actual, expected, given);
}

}  // namespace viennacl::ext
