#pragma once

#include <utility>
#include <vector>

#include "viennacl_ext/expr/elementwise.hpp"
#include "viennacl_ext/host/elementwise.hpp"
#include "viennacl_ext/host/reductions.hpp"

namespace viennacl::ext::expr {

/// Each says how it is lowered, and has a form on the host.
namespace folds {

template <const codegen::reduction& Reduction>
struct by {
  static constexpr bool gives_position = false;
  static value_id lower(graph& values, element_type type, codegen::axis_set axes,
                        std::vector<value_id> terms) {
    return values.reduce_over(Reduction, type, axes, std::move(terms));
  }
};

struct sum : by<codegen::reductions::sum> {
  static auto host(const auto& terms) { return host::sum(terms); }
};

struct sum_of_products : by<codegen::reductions::sum_of_products> {
  static auto host(const auto& a, const auto& b) { return host::sum_of_products(a, b); }
};

/// Of the terms and their number.
struct mean {
  static constexpr bool gives_position = false;
  static value_id lower(graph& values, element_type /*type*/, codegen::axis_set axes,
                        const std::vector<value_id>& operands) {
    return lower_mean(values, operands.front(), operands.back(), axes);
  }
  static auto host(const auto& terms, const auto& /*count*/) { return host::mean(terms); }
};

struct norm_2 {
  static constexpr bool gives_position = false;
  static value_id lower(graph& values, element_type /*type*/, codegen::axis_set axes,
                        const std::vector<value_id>& terms) {
    return lower_norm_2(values, terms.front(), axes);
  }
  static auto host(const auto& terms) { return host::norm_2(terms); }
};

template <bool Largest>
struct extreme : by<codegen::reductions::extreme<Largest>> {
  static auto host(const auto& terms) { return host::extreme<Largest>(terms); }
};

template <bool Largest>
struct first_extreme : by<codegen::reductions::first_extreme<Largest>> {
  static constexpr bool gives_position = true;
  static auto host(const auto& terms) { return host::first_extreme<Largest>(terms); }
};

}  // namespace folds

/// Folds one or two dimensions of its operands away, after converting them to `Type` unless it
/// gives a position.
template <class Fold, dimension_set Along, element_type Type, class... Operands>
class reduced final
    : public node<reduced<Fold, Along, Type, Operands...>, Type,
                  static_cast<dimension_set>((Operands::dimensions | ...) & ~Along)> {
 public:
  using reduced::node::node;
  explicit reduced(std::string_view operation, Operands... operands)
      : reduced(joint_domain(operation, {&operands.domain()...}), operands...) {}

  void bind(operand_list& operands) const {
    add_inner_extents(operands, terms_, Along);
    operands_.bind(operands);
  }
  static value_id lower(graph& values, axis_map along) {
    along = codegen::restricted(along, reduced::dimensions);
    const codegen::axis_set folded = add_inner_axes(values, along, Along);
    return Fold::lower(values, Type, folded, {Operands::lower(values, along)...});
  }
  auto on_host() const {
    using T = codegen::host_type<Type>;
    const auto fold = [](const auto&... terms) { return Fold::host(terms...); };
    return operands_.on_host([&](auto... each) {
      if constexpr (Fold::gives_position) {
        return host::folded<T>(fold, terms_, this->shape(), each...);
      } else {
        return host::folded<T>(fold, terms_, this->shape(), host::converted<T>(std::move(each))...);
      }
    });
  }

 private:
  reduced(const bridge::domain& terms, Operands&... operands)
      : reduced::node({terms.shape.without(Along), terms.context}),
        terms_(terms.shape),
        operands_{{std::move(operands)}...} {}

  codegen::shape terms_;
  operand_pack<Operands...> operands_;
};

template <dimension_set Along, class Operand>
auto sum_along(Operand operand) {
  return reduced<folds::sum, Along, sum_type(Operand::type, Operand::type), Operand>(
      "sum", std::move(operand));
}

/// A mask factor selects.
template <dimension_set Along, class A, class B>
auto sum_of_products(std::string_view operation, A a, B b) {
  if constexpr (A::type == element_type::mask || B::type == element_type::mask) {
    return sum_along<Along>(
        combine<codegen::functions::multiply>(operation, std::move(a), std::move(b)));
  } else {
    return reduced<folds::sum_of_products, Along, sum_type(A::type, B::type), A, B>(
        operation, std::move(a), std::move(b));
  }
}

}  // namespace viennacl::ext::expr
