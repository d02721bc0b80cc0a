#pragma once

#include <algorithm>
#include <iterator>
#include <limits>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

#include "viennacl_ext/eigen/compare.hpp"
#include "viennacl_ext/graph/selection.hpp"

/// From the user's arrays and expressions to what the compiled routines take.
namespace viennacl::ext::graphs {

template <class T>
using vector_leaf = expr::array_leaf<codegen::element_type_of<T>(), codegen::vector_dimensions>;

/// A vector or a vector expression, an Eigen vector, or a range such as a std::vector.
template <class T>
concept numbers = expr::array_operand<T> || eigen::dense_object<const T> ||
    std::ranges::contiguous_range<const T>;

template <class Tree>
class erased final : public erased_operand {
 public:
  explicit erased(Tree tree) : tree_(std::move(tree)) {}

  codegen::element_type type() const override { return Tree::type; }
  const bridge::domain& domain() const override { return tree_.domain(); }
  void add_to(bridge::statement& work, bridge::array& target) const override {
    work.add(target, tree_);
  }
  /// One rounding can change a whole forest, so inexact values are taken from the device.
  std::vector<long double> on_host() const override {
    auto values = tree_.on_host();
    if (!values.slack.empty()) values = eigen::on_device(tree_);
    return {values.entries.begin(), values.entries.end()};
  }

 private:
  Tree tree_;
};

template <class Tree>
shared_operand erase(Tree tree) {
  return std::make_shared<erased<Tree>>(std::move(tree));
}

/// What the values of an expression are compared as: narrow integers and masks become int.
template <class Value>
using widened =
    codegen::host_type<arithmetic_type(expr::node_of<Value>::type, expr::node_of<Value>::type)>;

template <numbers Values>
std::size_t length_of(const Values& values) {
  return static_cast<std::size_t>(values.size());
}

/// The context of those that have one, else the current one.
template <numbers... All>
bridge::context_pointer shared_context(const All&... all) {
  bridge::context_pointer shared = nullptr;
  const auto add = [&]<class Values>(const Values& values) {
    if constexpr (expr::array_operand<Values>) {
      shared = bridge::common_context("graph", shared, lazy(values).domain().context);
    }
  };
  (add(all), ...);
  return &bridge::context_or_current(shared);
}

/// Host numbers without gaps, for data() and size().
template <class Values>
decltype(auto) packed(const Values& values) {
  if constexpr (eigen::dense_object<const Values>) {
    static_assert(Values::IsVectorAtCompileTime, "viennacl_ext: a graph's arrays are vectors.");
    return values.eval();
  } else {
    return (values);
  }
}

template <class Values>
using host_element = std::remove_cvref_t<decltype(*std::data(packed(std::declval<Values>())))>;

/// A copy that belongs to the graph.
template <class T, numbers Values>
bridge::array stored_as(const Values& values, bridge::context_pointer context) {
  if constexpr (expr::array_operand<Values>) {
    static_assert(expr::node_of<Values>::dimensions == codegen::vector_dimensions,
                  "viennacl_ext: a graph's arrays are vectors.");
    const auto tree = lazy(values);
    bridge::array copy = bridge::allocate(codegen::element_type_of<T>(), {tree.shape(), context},
                                          true, bridge::contents::unset);
    tree.assign_to(copy);
    return copy;
  } else {
    return bridge::upload_new<T>(std::data(packed(values)),
                                 {codegen::shape::vector(length_of(values)), context});
  }
}

template <class Weight, numbers Values>
bridge::array stored_weights(const Values& values, bridge::context_pointer context) {
  if constexpr (expr::array_operand<Values>) {
    static_assert(codegen::element_type_of<widened<Values>>() == codegen::element_type_of<Weight>(),
                  "viennacl_ext: weights are never converted silently; use cast<T>() first.");
  } else {
    static_assert(std::is_same_v<host_element<Values>, Weight>,
                  "viennacl_ext: weights are never converted silently; convert them first.");
  }
  return stored_as<Weight>(values, context);
}

/// As 32 bits. Wider indices are clamped, so that one out of range stays so.
template <numbers Values>
bridge::array stored_indices(const Values& values, bridge::context_pointer context) {
  constexpr int lowest = std::numeric_limits<int>::min(), highest = std::numeric_limits<int>::max();
  if constexpr (expr::array_operand<Values>) {
    static_assert(is_integer(expr::node_of<Values>::type),
                  "viennacl_ext: indices must be integers.");
    if constexpr (expr::node_of<Values>::type <= codegen::element_type::i32) {
      return stored_as<int>(values, context);
    } else {
      const auto wide = lazy(values);
      return stored_as<int>(
          where(wide > highest, highest, where(wide < lowest, lowest, cast<int>(wide))), context);
    }
  } else if constexpr (std::is_same_v<host_element<Values>, int>) {
    return stored_as<int>(values, context);
  } else {
    static_assert(std::is_integral_v<host_element<Values>>,
                  "viennacl_ext: indices must be integers.");
    std::vector<int> narrow(length_of(values));
    const auto& wide = packed(values);
    std::transform(std::begin(wide), std::end(wide), narrow.begin(), [&](auto index) {
      if (std::in_range<int>(index)) return static_cast<int>(index);
      return index > 0 ? highest : lowest;
    });
    return stored_as<int>(narrow, context);
  }
}

}  // namespace viennacl::ext::graphs
