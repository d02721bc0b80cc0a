#pragma once

#include <cstdint>
#include <utility>

#include "viennacl_ext/expr/node.hpp"
#include "viennacl_ext/host/elementwise.hpp"
#include "viennacl_ext/runtime/ledger.hpp"

namespace viennacl::ext::expr {

/// A container or a view. It throws when it is used after the container has given up its memory.
template <element_type Type, dimension_set Dimensions>
class array_leaf : public node<array_leaf<Type, Dimensions>, Type, Dimensions> {
 public:
  using array_leaf::node::node;
  explicit array_leaf(bridge::array held)
      : array_leaf(runtime::claim(held.view.buffer), std::move(held)) {}
  /// One that lasts only as long as a claim on other memory.
  array_leaf(runtime::claim lasting, bridge::array&& held)
      : array_leaf::node(held.domain()), array_(std::move(held)), claim_(std::move(lasting)) {
    if (Dimensions == codegen::scalar_dimensions && array_.unshaped) throw_unset_scalar();
  }

  const bridge::array& array() const {
    claim_.require_current();
    return array_;
  }

  void bind(operand_list& operands) const { operands.arrays.push_back(array().view); }
  static value_id lower(graph& values, axis_map along) { return values.next_array(along); }
  auto on_host() const {
    host::values<codegen::host_type<Type>> read(this->shape());
    bridge::download(array(), read.entries.data(), {this->shape()[codegen::column]});
    host::allow_flushing(read);
    return read;
  }

 private:
  bridge::array array_;
  runtime::claim claim_;
};

/// A host number. Its value is a kernel argument, so a new value builds nothing.
template <element_type Type>
class scalar_leaf final : public node<scalar_leaf<Type>, Type, codegen::scalar_dimensions> {
 public:
  explicit scalar_leaf(codegen::host_type<Type> value) : scalar_leaf::node({}), value_(value) {}

  void bind(operand_list& operands) const { operands.arguments.push_back(value_); }
  static value_id lower(graph& values, axis_map /*along*/) { return values.next_argument(Type); }
  auto on_host() const { return host::constant(number()); }
  auto number() const { return value_.as<codegen::host_type<Type>>(); }

 private:
  codegen::argument value_;
};

/// 0, 1, 2, ...
class positions final : public node<positions, element_type::i64, codegen::vector_dimensions> {
 public:
  explicit positions(std::size_t size) : node({codegen::shape::vector(size)}) {}

  void bind(operand_list& /*operands*/) const {}
  static value_id lower(graph& values, axis_map along) {
    return values.position(along[codegen::row]);
  }
  template <class T = std::int64_t>
  auto on_host() const {
    host::values<T> counted(shape());
    for (T position = 0; position < counted.entries.size(); ++position) {
      counted.entries[position] = position;
    }
    return counted;
  }
};

}  // namespace viennacl::ext::expr
