#pragma once

#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "viennacl_ext/codegen/graph.hpp"

namespace viennacl::ext::codegen {

enum class at_reductions { stop, go_on };

/// Calls `visit(id, state)` once for each state in which a value is reached from `root`, inputs in
/// order and without recursion. It gives the state for the inputs, or nothing to leave them out.
template <class State>
class graph_walk {
 public:
  explicit graph_walk(const graph& values) : values_(values) {}

  void from(value_id root, State start, auto visit) {
    for (std::vector pending{std::pair(root, start)}; !pending.empty();) {
      const auto [id, state] = pending.back();
      pending.pop_back();
      if (!visited_.emplace(id, state).second) continue;
      const std::optional<State> below = visit(id, state);
      if (!below) continue;
      const std::vector<value_id>& inputs = values_[id].inputs;
      for (std::size_t n = inputs.size(); n-- > 0;) pending.emplace_back(inputs[n], *below);
    }
  }

 private:
  const graph& values_;
  std::set<std::pair<value_id, State>> visited_;
};

/// `roots` and all that they are computed from.
std::set<value_id> reachable(const graph& values, std::span<const value_id> roots,
                             at_reductions rule);

axis_id last_axis(axis_set axes);

/// The axis among `candidates` along which most of the bytes behind `roots` are adjacent.
axis_id best_lane_axis(const graph& values, std::span<const value_id> roots, axis_set candidates);

}  // namespace viennacl::ext::codegen
