#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include "viennacl_ext/primitives/computed.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

/// Sorting is ascending and stable, with NaNs last.
namespace viennacl::ext {
namespace primitives {

template <class Keys>
struct ascending_order {
  static_assert(Keys::dimensions == codegen::vector_dimensions,
                "viennacl_ext: sorting takes vectors.");
  static constexpr std::string_view name = "sort";
  static constexpr codegen::element_type type = codegen::element_type::u32;

  const bridge::domain& domain() const {
    if (keys.size() <= std::numeric_limits<std::uint32_t>::max()) return keys.domain();
    throw shape_error(
        runtime::concat("sort: there must be fewer than 2^32 keys, not ", keys.size()));
  }
  void run(bridge::array& order) const {
    sort_order(input_of(keys), arithmetic_type(Keys::type, Keys::type), order);
  }
  auto on_host() const {
    const auto sorted = keys.on_host();
    host::values<std::uint32_t> order(sorted.shape);
    std::iota(order.entries.begin(), order.entries.end(), 0U);
    std::stable_sort(
        order.entries.begin(), order.entries.end(), [&](std::uint32_t a, std::uint32_t b) {
          return !std::isnan(sorted.entries[a]) && !(sorted.entries[a] >= sorted.entries[b]);
        });
    // Neighbours that rounding could swap.
    const double reach = sorted.slack.empty() ? 0 : 2 * std::ranges::max(sorted.slack);
    for (Eigen::Index at = 1; reach > 0 && at < order.entries.size(); ++at) {
      if (host::distance(sorted.entries[order.entries[at - 1]], sorted.entries[order.entries[at]]) >
          reach)
        continue;
      order.set_slack(at - 1, host::unbounded);
      order.set_slack(at, host::unbounded);
    }
    return order;
  }

  Keys keys;
};

template <class Keys>
auto order_of(const Keys& keys) {
  return computed(ascending_order<expr::node_of<Keys>>{lazy(keys)});
}

template <class Values, class Order>
auto reordered(const Values& values, const Order& order) {
  const auto tree = lazy(values);
  expr::joint_domain("sort_by_key", {&tree.domain(), &order.domain()});
  return gather_or(0, tree, order);
}

}  // namespace primitives

/// The positions of the keys in ascending order.
template <expr::array_operand Keys>
auto argsort(const Keys& keys) {
  return cast<std::int64_t>(primitives::order_of(keys));
}

template <expr::array_operand Keys>
auto sort(const Keys& keys) {
  return primitives::reordered(keys, primitives::order_of(keys));
}

/// A tuple of the sorted keys and each vector of values in the same order, for tie(). It sorts
/// once.
template <expr::array_operand Keys, expr::array_operand... Values>
auto sort_by_key(const Keys& keys, const Values&... values) {
  const auto order = primitives::order_of(keys);
  return std::tuple(primitives::reordered(keys, order), primitives::reordered(values, order)...);
}

}  // namespace viennacl::ext
