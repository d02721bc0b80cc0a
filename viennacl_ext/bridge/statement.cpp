#include "viennacl_ext/bridge/statement.hpp"

#include "viennacl_ext/codegen/execute.hpp"
#include "viennacl_ext/codegen/graph.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {

using runtime::concat;

struct statement::workspace {
  codegen::operand_list operands;
  codegen::signature signature;
  std::vector<array*> targets;

  static workspace& cleared() {
    thread_local workspace reused;
    reused.operands.arrays.clear();
    reused.operands.arguments.clear();
    reused.operands.inner_extents.clear();
    reused.operands.subtrees.clear();
    reused.signature.results.clear();
    reused.targets.clear();
    return reused;
  }
};

statement::statement() : workspace_(workspace::cleared()) {}

codegen::operand_list& statement::operands() { return workspace_.operands; }

void statement::add_result(array& target, const domain& value, codegen::lowering lower) {
  if (!target.unshaped && target.view.shape != value.shape) {
    throw shape_error(concat("assignment: the target is ", describe(target.view.shape),
                             ", but the expression is ", describe(value.shape)));
  }
  if (!workspace_.targets.empty() && value.shape != domain_.shape) {
    throw shape_error(concat("tie: the results must have one shape, not ", describe(domain_.shape),
                             " and ", describe(value.shape)));
  }
  const context_pointer context = common_context("assignment", target.context, value.context);
  domain_ = {value.shape, common_context("tie", domain_.context, context)};
  workspace_.targets.push_back(&target);
  workspace_.signature.results.push_back(lower);
}

void statement::run() {
  auto& [operands, signature, targets] = workspace_;
  for (array* target : targets) {
    if (target->unshaped) {
      *target = allocate(target->view.type, domain_, target->row_major, contents::unset);
    }
    operands.arrays.push_back(target->view);
  }
  if (domain_.shape.empty()) return;
  signature.describe(operands);
  execute(queue_of(context_or_current(domain_.context)), signature, operands);
}

explanation statement::explain() {
  auto& [operands, signature, targets] = workspace_;
  for (const array* target : targets) {
    operands.arrays.push_back(
        target->unshaped ? lay_out(target->view.type, domain_.shape, target->row_major).view
                         : target->view);
  }
  signature.describe(operands);
  return codegen::explain(queue_of(context_or_current(domain_.context)).device(), signature,
                          operands);
}

void copy_array(array& target, const array& source) {
  struct whole_array {
    const array& copied;

    bridge::domain domain() const { return copied.domain(); }
    void bind(codegen::operand_list& operands) const { operands.arrays.push_back(copied.view); }
    static codegen::value_id lower(codegen::graph& values, codegen::axis_map along) {
      return values.next_array(along);
    }
  };
  statement copying;
  copying.add(target, whole_array{source});
  copying.run();
}

}  // namespace viennacl::ext::bridge
