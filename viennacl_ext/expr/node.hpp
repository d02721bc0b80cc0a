#pragma once

#include <initializer_list>
#include <string_view>
#include <type_traits>

#include "viennacl_ext/bridge/hooks.hpp"
#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/codegen/graph.hpp"

namespace viennacl::ext {

/// Nodes live in `expr`; this base lets argument-dependent look-up find the functions on them.
struct expression_tag {};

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

/// The base of every node. `Node` supplies two functions that visit its operands in one order:
///
///     void bind(operand_list&) const;           // appends its run-time operands
///     static value_id lower(graph&, axis_map);  // says what it computes
template <class Node, element_type Type, dimension_set Dimensions>
class node : public bridge::hook<Dimensions>, public expression_tag {
 public:
  static constexpr element_type type = Type;
  static constexpr dimension_set dimensions = Dimensions;
  using value_type = codegen::host_type<Type>;

  const bridge::domain& domain() const { return domain_; }
  std::size_t size() const requires(!contains(Dimensions, codegen::column)) {
    return domain_.shape[codegen::row];
  }
  std::size_t size1() const requires(contains(Dimensions, codegen::column)) {
    return domain_.shape[codegen::row];
  }
  std::size_t size2() const requires(contains(Dimensions, codegen::column)) {
    return domain_.shape[codegen::column];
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
                            std::initializer_list<bridge::domain> operands);

}  // namespace expr
}  // namespace viennacl::ext
