#pragma once

#include <memory>
#include <utility>

#include "viennacl_ext/expr/map.hpp"

namespace viennacl::ext {
namespace expr {

/// Holds any expression of its dimensions, converted to `Type`. It is fused all the same, so a
/// statement can be put together at run time.
template <element_type Type, dimension_set Dimensions>
class any_expression final : public node<any_expression<Type, Dimensions>, Type, Dimensions> {
  using T = codegen::host_type<Type>;

 public:
  template <operand Value>
  requires(!std::is_same_v<std::remove_cvref_t<Value>, any_expression>)
      any_expression(Value&& value)  // NOLINT(bugprone-forwarding-reference-overload): constrained.
      : any_expression(hold(cast<T>(std::forward<Value>(value)))) {}

  void bind(operand_list& operands) const { tree_->bind(operands); }
  static value_id lower(graph& values, axis_map along) { return values.next_subtree(along); }
  auto on_host() const { return tree_->on_host(); }

 private:
  struct any_tree {
    virtual ~any_tree() = default;
    virtual const bridge::domain& domain() const = 0;
    virtual void bind(operand_list& operands) const = 0;
    virtual host::values<T> on_host() const = 0;
  };

  template <class Tree>
  struct held_tree final : any_tree {
    explicit held_tree(Tree held) : tree(std::move(held)) {}
    const bridge::domain& domain() const override { return tree.domain(); }
    void bind(operand_list& operands) const override {
      operands.subtrees.push_back(&Tree::lower);
      tree.bind(operands);
    }
    host::values<T> on_host() const override { return tree.on_host(); }

    Tree tree;
  };

  template <class Tree>
  static std::shared_ptr<const any_tree> hold(Tree tree) {
    static_assert(Tree::dimensions == Dimensions,
                  "viennacl_ext: this expression has another rank.");
    return std::shared_ptr<const any_tree>(
        static_cast<any_tree*>(new held_tree<Tree>(std::move(tree))));
  }

  explicit any_expression(std::shared_ptr<const any_tree> tree)
      : any_expression::node(tree->domain()), tree_(std::move(tree)) {}

  std::shared_ptr<const any_tree> tree_;
};

}  // namespace expr

template <class T>
using any_scalar = expr::any_expression<codegen::element_type_of<T>(), codegen::scalar_dimensions>;
template <class T>
using any_vector = expr::any_expression<codegen::element_type_of<T>(), codegen::vector_dimensions>;
template <class T>
using any_matrix = expr::any_expression<codegen::element_type_of<T>(), codegen::matrix_dimensions>;

}  // namespace viennacl::ext
