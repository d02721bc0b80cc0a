#pragma once

#include <array>
#include <tuple>
#include <utility>

#include "viennacl_ext/expr/broadcast.hpp"
#include "viennacl_ext/expr/operators.hpp"

namespace viennacl::ext {
namespace expr {

/// The targets of a statement with several results.
template <class... Targets>
class tied {
 public:
  explicit tied(Targets&&... targets) : targets_(std::forward<Targets>(targets)...) {}

  template <class... Values>
  tied& operator=(const std::tuple<Values...>& values) {
    assign(values, [](bridge::statement& assignments) { assignments.run(); });
    return *this;
  }

  /// Leaves it to `run` to run the statement, and so to add to it.
  template <class... Values>
  void assign(const std::tuple<Values...>& values, auto run) {
    static_assert(sizeof...(Values) == sizeof...(Targets),
                  "viennacl_ext: tie needs one value for each target.");
    assign(values, run, std::index_sequence_for<Targets...>());
  }

 private:
  template <class Values, std::size_t... Index>
  void assign(const Values& values, auto run, std::index_sequence<Index...> /*all*/) {
    std::array arrays{array_behind(std::get<Index>(targets_))...};
    const std::array was_unshaped{arrays[Index].unshaped...};
    const std::tuple trees{filling<Targets>(std::get<Index>(values), arrays[Index].view.shape)...};
    bridge::statement assignments;
    (assignments.add(arrays[Index], std::get<Index>(trees)), ...);
    run(assignments);
    const auto keep_storage = [&]<class Target>(Target& target, std::size_t index) {
      if constexpr (!expression<Target>) {
        if (was_unshaped[index]) {
          target = bridge::storage<kind_of<Target>::dimensions>(arrays[index]);
        }
      }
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

#define VIENNACL_EXT_COMPOUND(OPERATOR)                                                  \
  template <expr::writable Target, class Value>                                          \
  requires expr::own_pair<Target, Value> Target && operator OPERATOR##=(Target&& target, \
                                                                        Value&& value) { \
    target = lazy(target) OPERATOR std::forward<Value>(value);                           \
    return std::forward<Target>(target);                                                 \
  }
// clang-format off
VIENNACL_EXT_COMPOUND(+) VIENNACL_EXT_COMPOUND(-) VIENNACL_EXT_COMPOUND(*) VIENNACL_EXT_COMPOUND(/)
VIENNACL_EXT_COMPOUND(%) VIENNACL_EXT_COMPOUND(&) VIENNACL_EXT_COMPOUND(|) VIENNACL_EXT_COMPOUND(^)
VIENNACL_EXT_COMPOUND(<<) VIENNACL_EXT_COMPOUND(>>)
// clang-format on
#undef VIENNACL_EXT_COMPOUND

    /// What assigning `value` to a new row-major container would do.
    template <expr::array_operand Value>
    explanation explain(Value&& value) {
  using tree = expr::node_of<Value>;
  static_assert(expr::fits_container<Value>,
                "viennacl_ext: explain takes a scalar, a vector or a matrix.");
  const tree explained = lazy(std::forward<Value>(value));
  const bool is_truth_value = tree::type == codegen::element_type::mask && tree::dimensions == 0;
  bridge::array target = bridge::unshaped_array(
      is_truth_value ? codegen::element_type::u8 : tree::type, tree::dimensions);
  bridge::statement assignment(bridge::statement::purpose::explain);
  assignment.add(target, explained);
  return assignment.explain();
}

}  // namespace viennacl::ext
