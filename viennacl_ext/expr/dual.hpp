#pragma once

#include <type_traits>
#include <utility>

#include "viennacl_ext/expr/node.hpp"

namespace viennacl::ext::expr {

/// Where a dual's second form is worth computing.
enum class precise_as {
  doubles,   ///< a host double met a float scalar; beside float arrays the work stays in float
  integers,  ///< the value is a double, which cannot hold every 64-bit integer
};

/// One value in two forms. It is `Usual` wherever that loses nothing, and `Precise` if it goes to
/// the host or to a type that can tell the difference.
template <precise_as Kind, class Usual, class Precise>
class dual final : public node<dual<Kind, Usual, Precise>, Usual::type, Usual::dimensions,
                               std::conditional_t<Kind == precise_as::doubles,
                                                  typename Precise::value_type, long double>> {
 public:
  static constexpr precise_as kind = Kind;

  using dual::node::node;
  dual(Usual usual, Precise precise)
      : dual::node(usual.domain()), usual_(std::move(usual)), precise_(std::move(precise)) {}

  void bind(operand_list& operands) const { usual_.bind(operands); }
  static value_id lower(graph& values, axis_map along) { return Usual::lower(values, along); }
  auto on_host() const { return usual_.on_host(); }

  template <element_type Destination>
  const auto& form_for() const {
    if constexpr (can_tell(Destination)) {
      return precise_;
    } else {
      return usual_;
    }
  }
  void assign_to(bridge::array& target) const override {
    can_tell(target.view.type) ? precise_.assign_to(target) : usual_.assign_to(target);
  }
  auto number() const {
    if constexpr (Kind == precise_as::doubles) {
      return precise_.number();
    } else {
      const long double rough = usual_.number();
      return rough < 0x1p53 || rough > 0x1.ffffp63 ? rough : precise_.number();
    }
  }

 private:
  static constexpr bool can_tell(element_type destination) {
    return Kind == precise_as::doubles ? destination == element_type::f64 : is_integer(destination);
  }

  Usual usual_;
  Precise precise_;
};

template <precise_as Kind, class Usual, class Precise>
auto in_two_forms(Usual usual, Precise precise) {
  return dual<Kind, Usual, Precise>(std::move(usual), std::move(precise));
}

template <class T>
concept has_two_forms = requires {
  std::remove_cvref_t<T>::kind;
};

}  // namespace viennacl::ext::expr
