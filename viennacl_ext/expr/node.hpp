#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "viennacl_ext/bridge/bit_containers.hpp"
#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/expr/domains.hpp"
#include "viennacl_ext/expr/lowering.hpp"
#include "viennacl_ext/host/values.hpp"

namespace viennacl::ext {

struct expression_tag : lookup_tag {};

/// One of our expressions. It holds its operands' buffers, so it can be kept and assigned later.
template <class T>
concept expression = std::is_base_of_v<expression_tag, std::remove_cvref_t<T>>;

namespace expr {

template <class Number, class Other>
concept narrows =
    std::is_arithmetic_v<Other> && !std::is_same_v<std::common_type_t<Number, Other>, Other>;

/// The base of every node. `Node` supplies three functions, of which the first two must visit its
/// operands in one order:
///
///     void bind(operand_list&) const;           // appends its run-time operands
///     static value_id lower(graph&, axis_map);  // says what it computes
///     auto on_host() const;                     // computes it with Eigen, as host::values
///
/// One that can be a scalar inherits the constructors, and converts to `Number` on the host.
template <class Node, element_type Type, dimension_set Dimensions,
          class Number = codegen::host_type<Type>>
class node : public bridge::hook<Dimensions>, public expression_tag {
 public:
  static constexpr element_type type = Type;
  static constexpr dimension_set dimensions = Dimensions;
  /// A row or a column that stands for as many as a matrix beside it has.
  static constexpr bool repeats = false;
  using value_type = codegen::host_type<Type>;

  /// `c ? vx::mean(x) : 0` would take the type of the 0. This makes it ambiguous, so that the user
  /// writes 0.f. Clang would ignore it if it were deleted.
  template <class Narrower>
  requires(Dimensions == codegen::scalar_dimensions && narrows<Number, Narrower>) node(Narrower) {
    static_assert(!narrows<Number, Narrower>, "viennacl_ext: make a number a scalar with lazy().");
  }

  const bridge::domain& domain() const { return domain_; }
  const codegen::shape& shape() const { return domain_.shape; }
  std::size_t size() const requires(!contains(Dimensions, codegen::column)) {
    return domain_.shape[codegen::row];
  }
  std::size_t size1() const requires(contains(Dimensions, codegen::column)) {
    return domain_.shape[codegen::row];
  }
  std::size_t size2() const requires(contains(Dimensions, codegen::column)) {
    return domain_.shape[codegen::column];
  }

  /// Evaluates a scalar and waits for it.
  operator Number() const requires(Dimensions == codegen::scalar_dimensions) {
    return static_cast<const Node&>(*this).number();
  }
  value_type number() const requires(Dimensions == codegen::scalar_dimensions) {
    value_type result{};
    bridge::read_back(*this, domain_.context, Type, &result);
    return result;
  }

  void assign_to(bridge::array& target) const override {
    bridge::statement assignment;
    assignment.add(target, static_cast<const Node&>(*this));
    assignment.run();
  }

 protected:
  explicit node(const bridge::domain& where) : domain_(where) {}
  ~node() = default;

 private:
  bridge::domain domain_;
};

template <std::size_t Index, class Operand>
struct held_operand {
  Operand operand;
};

template <class Indices, class... Operands>
struct indexed_operands;

/// Nests far fewer templates than std::tuple, so that trees can be hundreds of nodes deep.
template <std::size_t... Index, class... Operands>
struct indexed_operands<std::index_sequence<Index...>, Operands...>
    : held_operand<Index, Operands>... {
  void bind(operand_list& list) const { (held_operand<Index, Operands>::operand.bind(list), ...); }
  /// Calls `function` with the operands' host values.
  auto on_host(auto function) const {
    return function(held_operand<Index, Operands>::operand.on_host()...);
  }
  /// Likewise for scalars, which the device computes.
  auto on_numbers(auto function) const {
    return function(held_operand<Index, Operands>::operand.number()...);
  }
};

template <class... Operands>
using operand_pack = indexed_operands<std::index_sequence_for<Operands...>, Operands...>;

}  // namespace expr
}  // namespace viennacl::ext
