#pragma once

#include <array>
#include <tuple>
#include <utility>

#include "viennacl_ext/expr/functions.hpp"

namespace viennacl::ext {
namespace expr {

template <class T>
concept writable = container<T> && !std::is_const_v<std::remove_reference_t<T>> &&
                   kind_of<T>::dimensions != codegen::scalar_dimensions;

/// The targets of a statement with several results.
template <class... Targets>
class tied {
 public:
  explicit tied(Targets&&... targets) : targets_(std::forward<Targets>(targets)...) {}

  template <class... Values>
  tied& operator=(const std::tuple<Values...>& values) {
    static_assert(sizeof...(Values) == sizeof...(Targets),
                  "viennacl_ext: tie needs one value for each target.");
    assign(values, std::index_sequence_for<Targets...>());
    return *this;
  }

 private:
  template <class Values, std::size_t... Index>
  void assign(const Values& values, std::index_sequence<Index...> /*all*/) {
    static_assert(((node_of<std::tuple_element_t<Index, Values>>::dimensions ==
                    kind_of<Targets>::dimensions) &&
                   ...),
                  "viennacl_ext: tie assigns vectors to vectors and matrices to matrices.");
    std::array arrays{bridge::array_of(std::get<Index>(targets_))...};
    const std::array was_unshaped{arrays[Index].unshaped...};
    const std::tuple trees{lazy(std::get<Index>(values))...};
    bridge::statement assignments;
    (assignments.add(arrays[Index], std::get<Index>(trees)), ...);
    assignments.run();
    const auto keep_storage = [&]<class Target>(Target& target, std::size_t index) {
      if (was_unshaped[index]) target = bridge::storage<kind_of<Target>::dimensions>(arrays[index]);
    };
    (keep_storage(std::get<Index>(targets_), Index), ...);
  }

  std::tuple<Targets&&...> targets_;
};

}  // namespace expr

/// `tie(a, b) = std::tuple(e, f)` computes results of one shape together, and their shared work
/// once. All operands are read before any target is written.
template <expr::writable... Targets>
auto tie(Targets&&... targets) {
  return expr::tied<Targets...>(std::forward<Targets>(targets)...);
}

template <expr::writable Target, class Value>
requires expr::own_pair<Target, Value> Target && operator+=(Target&& target, Value&& value) {
  target = expr::map<expr::functions::add>(target, std::forward<Value>(value));
  return std::forward<Target>(target);
}

template <expr::writable Target, class Value>
requires expr::own_pair<Target, Value> Target && operator-=(Target&& target, Value&& value) {
  target = expr::map<expr::functions::subtract>(target, std::forward<Value>(value));
  return std::forward<Target>(target);
}

/// What assigning `value` to a new row-major container would do.
template <expr::array_operand Value>
explanation explain(Value&& value) {
  using tree = expr::node_of<Value>;
  static_assert(!expr::is_batch<Value> && (expr::is_vector<Value> || expr::is_matrix<Value>),
                "viennacl_ext: explain takes a vector or a matrix.");
  const tree explained = lazy(std::forward<Value>(value));
  bridge::array target = bridge::unshaped_array(tree::type, tree::dimensions);
  bridge::statement assignment;
  assignment.add(target, explained);
  return assignment.explain();
}

}  // namespace viennacl::ext
