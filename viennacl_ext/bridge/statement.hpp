#pragma once

#include <initializer_list>

#include "viennacl_ext/bridge/array.hpp"
#include "viennacl_ext/codegen/explanation.hpp"
#include "viennacl_ext/codegen/signature.hpp"

namespace viennacl::ext::bridge {

/// Assignments that are made together. It reuses its thread's memory, so a repeated statement
/// allocates nothing.
class statement {
 public:
  enum class purpose { run, explain };

  explicit statement(purpose wanted = purpose::run);
  statement(const statement&) = delete;
  statement& operator=(const statement&) = delete;
  ~statement();

  /// Checks that `target` can take the tree's value. It must outlive the statement.
  template <class Node>
  void add(array& target, const Node& tree) {
    tree.bind(operands());
    add_result(target, tree.domain(), &Node::lower);
  }

  /// Allocates the unshaped targets and enqueues the work.
  void run();
  /// Likewise, in a field's own loops, which are handed the `attached` arrays as well.
  void run(const codegen::skeleton& loops, std::initializer_list<const array*> attached);
  /// Whether an operand or a target shares memory with `other`. No result may follow.
  bool touches(const array& other);
  /// That of the results so far.
  const codegen::shape& shape() const { return domain_.shape; }
  explanation explain();

 private:
  struct workspace;

  codegen::operand_list& operands();
  void launch(std::initializer_list<const array*> attached);
  void add_result(array& target, const domain& value, codegen::lowering lower);

  workspace& workspace_;
  domain domain_;
};

/// `target = source`, converting the element type and the storage order.
void copy_array(array& target, const array& source);

}  // namespace viennacl::ext::bridge
