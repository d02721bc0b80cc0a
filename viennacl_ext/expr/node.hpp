#pragma once

#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include "viennacl_ext/bridge/bit_containers.hpp"
#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/codegen/graph.hpp"
#include "viennacl_ext/host/values.hpp"

namespace viennacl::ext {

struct expression_tag : lookup_tag {};

/// One of our expressions. It holds its operands' buffers, so it can be kept and assigned later.
template <class T>
concept expression = std::is_base_of_v<expression_tag, std::remove_cvref_t<T>>;

namespace expr {

using codegen::axis_map;
using codegen::dimension;
using codegen::dimension_set;
using codegen::element_type;
using codegen::graph;
using codegen::operand_list;
using codegen::value_id;

/// The base of every node. `Node` supplies three functions, of which the first two must visit its
/// operands in one order:
///
///     void bind(operand_list&) const;           // appends its run-time operands
///     static value_id lower(graph&, axis_map);  // says what it computes
///     auto on_host() const;                     // computes it with Eigen, as host::values
template <class Node, element_type Type, dimension_set Dimensions>
class node : public bridge::hook<Dimensions>, public expression_tag {
 public:
  static constexpr element_type type = Type;
  static constexpr dimension_set dimensions = Dimensions;
  /// A row or a column that stands for as many as a matrix beside it has.
  static constexpr bool repeats = false;
  using value_type = codegen::host_type<Type>;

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
  operator value_type() const requires(Dimensions == codegen::scalar_dimensions) {
    value_type result{};
    bridge::read_back(*this, domain_.context, Type, &result);
    return result;
  }

  void assign_to(bridge::array& target) const final {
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

/// The domain that spans all the operands'. Throws if they disagree on an extent or the context.
bridge::domain joint_domain(std::string_view operation,
                            std::initializer_list<const bridge::domain*> operands);

/// `where`, in the context that it shares with `other`.
bridge::domain in_context_of(std::string_view operation, const bridge::domain& other,
                             bridge::domain where);

/// For a node that loops over some dimensions of its operands: binds their extents, and later
/// gives each an axis of its own in `along`.
void add_inner_extents(operand_list& operands, const codegen::shape& shape, dimension_set inner);
codegen::axis_set add_inner_axes(graph& values, axis_map& along, dimension_set inner);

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
};

template <class... Operands>
using operand_pack = indexed_operands<std::index_sequence_for<Operands...>, Operands...>;

}  // namespace expr
}  // namespace viennacl::ext
