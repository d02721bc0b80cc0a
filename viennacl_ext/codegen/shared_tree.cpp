#include "viennacl_ext/codegen/shared_tree.hpp"

#include <algorithm>
#include <utility>

namespace viennacl::ext::codegen {

void shared_tree::destroy(const shared_tree* tree) {
  static constinit thread_local const shared_tree* waiting = nullptr;
  static constinit thread_local bool is_under_way = false;
  tree->next_to_end_ = std::exchange(waiting, tree);
  if (std::exchange(is_under_way, true)) return;
  while (waiting) delete std::exchange(waiting, waiting->next_to_end_);
  is_under_way = false;
}

void mention(operand_list& operands, const std::shared_ptr<const shared_tree>& tree) {
  auto& known = operands.shared;
  // One that has no other owner cannot have been mentioned.
  const auto found = tree.use_count() == 1 ? known.end() : std::ranges::find(known, tree);
  operands.mentions.push_back(static_cast<slot_id>(found - known.begin()));
  if (found == known.end()) known.push_back(tree);
}

void bind_mentioned(operand_list& operands) {
  const auto count = [](const auto& some) { return static_cast<slot_id>(some.size()); };
  while (operands.subtrees.size() < operands.shared.size()) {
    const shared_tree& next = *operands.shared[operands.subtrees.size()];
    operands.subtrees.push_back(
        {next.lower,
         {count(operands.arrays), count(operands.arguments), count(operands.inner_extents),
          count(operands.mentions), count(operands.functions)}});
    next.bind(operands);
  }
}

}  // namespace viennacl::ext::codegen
