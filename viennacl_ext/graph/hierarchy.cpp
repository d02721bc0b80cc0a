#include "viennacl_ext/graph/hierarchy.hpp"

#include <algorithm>
#include <array>

#include "viennacl_ext/graph/kernels.hpp"
#include "viennacl_ext/graph/read_backs.hpp"

namespace viennacl::ext::graphs {
namespace {

/// The place of the last of the largest among `count` weights, or among the gaps after them.
std::size_t place_of_largest(bridge::context_pointer context, const codegen::array_view& weights,
                             std::size_t count, bool of_gaps) {
  return runtime::in_groups_that_fit([&] {
    const graph_launcher run(context);
    std::vector<std::array<std::uint64_t, 2>> by_group(
        std::min<std::size_t>(run.groups_for(count), 1024));
    bridge::temporary found = run.borrow(2 * by_group.size(), element_type::u64);
    run.launch(run.kernel("graph/find_largest"), by_group.size(), count, weights.buffer,
               kind_of(weights.type), of_gaps, found.get());
    bridge::download(found.get(), by_group.data(), {});
    return std::ranges::max(by_group)[1];
  });
}

/// An entry is no edge if it is a loop or has a lighter repeat.
long double largest_edge_weight(const entry_arrays& entries) {
  if (!entries.mirrored) return largest_edge_weight(entries_in(canonical_form(entries)));
  const std::size_t place =
      place_of_largest(entries.context, entries.weight, entries.entries, false);
  return read_numbers(entries.context, entries.weight, place, 1).front();
}

heights heights_of(const hierarchy& tree) {
  const bridge::array& weights = tree.forest.weight;
  return {tree.vertices, tree.edges, weights.view.type,
          [&weights](std::size_t edge) { return read_number(weights, edge); },
          [&weights](std::size_t gaps) {
            return place_of_largest(weights.context, weights.view, gaps, true);
          }};
}

}  // namespace

hierarchy hierarchy_of(const entry_arrays& entries, disconnect_weight disconnect,
                       bool for_lifetimes) {
  hierarchy tree{.vertices = entries.vertices};
  list_forest(entries, forest_order::sorted, tree.positions, tree.forest);
  tree.edges = tree.positions.size();
  if (disconnect) {
    tree.disconnect = tree.end = beside_weights(*disconnect, entries.weight.type);
    require_above(heights_of(tree), tree.end);
  } else if (for_lifetimes && tree.edges > 0) {
    tree.end = largest_edge_weight(entries);
  }
  return tree;
}

void label_clusters(const hierarchy& tree, const cut& wanted, const label_arrays& target) {
  heights sorted = heights_of(tree);
  // The gaps between floats are taken in double. If the device has none, the host measures them.
  if (wanted.by == cut::rule::lifetime && is_floating(sorted.type) &&
      !bridge::queue_of(*tree.context()).device().has_fp64) {
    sorted.at = [all = read_numbers(tree.context(), tree.forest.weight.view, 0, tree.edges)](
                    std::size_t edge) { return all[edge]; };
    sorted.longest_gap = nullptr;
  }
  label_components({.vertices = tree.vertices,
                    .entries = edges_to_keep(wanted, sorted, tree.end),
                    .context = tree.context(),
                    .source = tree.forest.lower.view.buffer,
                    .destination = tree.forest.upper.view.buffer},
                   target);
}

}  // namespace viennacl::ext::graphs
