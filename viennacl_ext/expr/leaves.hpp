#pragma once

#include <utility>

#include "viennacl_ext/expr/node.hpp"

namespace viennacl::ext::expr {

/// A container or a view.
template <element_type Type, dimension_set Dimensions>
class array_leaf final : public node<array_leaf<Type, Dimensions>, Type, Dimensions> {
 public:
  explicit array_leaf(bridge::array held)
      : array_leaf::node(held.domain()), array_(std::move(held)) {}

  void bind(operand_list& operands) const { operands.arrays.push_back(array_.view); }
  static value_id lower(graph& values, axis_map along) { return values.next_array(along); }

 private:
  bridge::array array_;
};

/// A host number. Its value is a kernel argument, so a new value builds nothing.
template <element_type Type>
class scalar_leaf final : public node<scalar_leaf<Type>, Type, codegen::scalar_dimensions> {
 public:
  explicit scalar_leaf(codegen::host_type<Type> value) : scalar_leaf::node({}), value_(value) {}

  void bind(operand_list& operands) const { operands.arguments.push_back(value_); }
  static value_id lower(graph& values, axis_map /*along*/) { return values.next_argument(Type); }

 private:
  codegen::argument value_;
};

}  // namespace viennacl::ext::expr
