#include "viennacl_ext/bridge/statement.hpp"

#include <algorithm>
#include <deque>

#include "viennacl_ext/codegen/execute.hpp"
#include "viennacl_ext/codegen/shared_tree.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/codegen/view_geometry.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/per_thread.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {

using runtime::concat;

struct statement::workspace {
  codegen::operand_list operands;
  codegen::signature signature;
  std::vector<array*> targets;

  /// A routine among the operands runs statements of its own while the outer one is put together.
  static inline thread_local std::size_t depth = 0;

  static workspace& next() {
    auto& nested = runtime::per_thread<std::deque<workspace>>();
    if (depth == nested.size()) nested.emplace_back();
    return nested[depth++];
  }
};

statement::statement(purpose wanted) : workspace_(workspace::next()) {
  workspace_.operands.runs_routines = wanted == purpose::run;
}

statement::~statement() {
  auto& [operands, signature, targets] = workspace_;
  operands.arrays.clear();
  operands.arguments.clear();
  operands.inner_extents.clear();
  operands.mentions.clear();
  operands.shared.clear();
  operands.subtrees.clear();
  operands.functions.clear();
  operands.computed.clear();
  signature.results.clear();
  signature.loops = nullptr;
  signature.attached = 0;
  targets.clear();
  --workspace::depth;
}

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

bool statement::touches(const array& other) {
  bind_mentioned(operands());
  const auto overlaps = [&](const codegen::array_view& view) {
    return overlap(view, other.view, 1);
  };
  return std::ranges::any_of(workspace_.operands.arrays, overlaps) ||
         std::ranges::any_of(workspace_.targets, overlaps, &array::view);
}

void statement::run() { launch({}); }

void statement::run(const codegen::skeleton& loops, std::initializer_list<const array*> attached) {
  for (const array* each : attached) {
    domain_.context = common_context(loops.name, domain_.context, each->context);
  }
  workspace_.signature.loops = &loops;
  workspace_.signature.attached = static_cast<codegen::slot_id>(attached.size());
  launch(attached);
}

void statement::launch(std::initializer_list<const array*> attached) {
  auto& [operands, signature, targets] = workspace_;
  bind_mentioned(operands);
  for (array* target : targets) {
    if (target->unshaped) {
      *target = allocate(target->view.type, domain_, target->row_major, contents::unset);
    }
    operands.arrays.push_back(target->view);
  }
  if (domain_.shape.empty()) return;
  for (const array* each : attached) operands.arrays.push_back(each->view);
  signature.describe(operands);
  execute(queue_of(context_or_current(domain_.context)), signature, operands);
}

explanation statement::explain() {
  auto& [operands, signature, targets] = workspace_;
  bind_mentioned(operands);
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
