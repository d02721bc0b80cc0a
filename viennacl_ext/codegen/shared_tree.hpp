#pragma once

#include <memory>

#include "viennacl_ext/codegen/operands.hpp"

namespace viennacl::ext::codegen {

/// A tree whose type is known only at run time. A statement binds it once, however many paths lead
/// to it, and apart from the tree that mentions it, so that depth takes no stack.
class shared_tree {
 public:
  explicit shared_tree(lowering of_type) : lower(of_type) {}
  shared_tree(const shared_tree&) = delete;
  shared_tree& operator=(const shared_tree&) = delete;
  virtual ~shared_tree() = default;

  /// For std::shared_ptr. It ends a chain of trees one after the other, not one within the other.
  static void destroy(const shared_tree* tree);

  virtual void bind(operand_list& operands) const = 0;
  const lowering lower;

 private:
  mutable const shared_tree* next_to_end_ = nullptr;
};

void mention(operand_list& operands, const std::shared_ptr<const shared_tree>& tree);
/// Binds the trees that have been mentioned, and those that they mention.
void bind_mentioned(operand_list& operands);

}  // namespace viennacl::ext::codegen
