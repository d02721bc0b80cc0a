#pragma once

#include <map>
#include <memory>
#include <utility>

#include "viennacl_ext/codegen/shared_tree.hpp"
#include "viennacl_ext/expr/map.hpp"

namespace viennacl::ext {
namespace expr {

/// While the outermost one lives, this thread computes each shared tree on the host only once.
class host_values_cache {
 public:
  host_values_cache() {
    if (!outermost) outermost = this;
  }
  host_values_cache(const host_values_cache&) = delete;
  host_values_cache& operator=(const host_values_cache&) = delete;
  ~host_values_cache() {
    if (outermost == this) outermost = nullptr;
  }

  std::shared_ptr<void>& values_of(const std::shared_ptr<const codegen::shared_tree>& tree) const {
    return outermost->known_[tree];
  }

 private:
  static inline constinit thread_local host_values_cache* outermost = nullptr;
  std::map<std::shared_ptr<const codegen::shared_tree>, std::shared_ptr<void>> known_;
};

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

  void bind(operand_list& operands) const { mention(operands, tree_); }
  static value_id lower(graph& values, axis_map along) {
    return values.next_subtree(codegen::restricted(along, Dimensions));
  }
  host::values<T> on_host() const {
    const auto& tree = static_cast<const any_tree&>(*tree_);
    const host_values_cache memory;
    if (tree_.use_count() == 1) return tree.on_host();
    std::shared_ptr<void>& known = memory.values_of(tree_);
    if (!known) known = std::make_shared<host::values<T>>(tree.on_host());
    return *std::static_pointer_cast<host::values<T>>(known);
  }

 private:
  struct any_tree : codegen::shared_tree {
    using shared_tree::shared_tree;
    virtual const bridge::domain& domain() const = 0;
    virtual host::values<T> on_host() const = 0;
  };

  template <class Tree>
  struct held_tree final : any_tree {
    explicit held_tree(Tree held) : any_tree(&Tree::lower), tree(std::move(held)) {}
    const bridge::domain& domain() const override { return tree.domain(); }
    void bind(operand_list& operands) const override { tree.bind(operands); }
    host::values<T> on_host() const override { return tree.on_host(); }

    Tree tree;
  };

  template <class Tree>
  static std::shared_ptr<const any_tree> hold(Tree tree) {
    static_assert(Tree::dimensions == Dimensions,
                  "viennacl_ext: this expression has another rank.");
    return {static_cast<any_tree*>(new held_tree<Tree>(std::move(tree))), any_tree::destroy};
  }

  explicit any_expression(std::shared_ptr<const any_tree> tree)
      : any_expression::node(tree->domain()), tree_(std::move(tree)) {}

  std::shared_ptr<const codegen::shared_tree> tree_;
};

}  // namespace expr

template <class T>
using any_scalar = expr::any_expression<codegen::element_type_of<T>(), codegen::scalar_dimensions>;
template <class T>
using any_vector = expr::any_expression<codegen::element_type_of<T>(), codegen::vector_dimensions>;
template <class T>
using any_matrix = expr::any_expression<codegen::element_type_of<T>(), codegen::matrix_dimensions>;

}  // namespace viennacl::ext
