#pragma once

#include <vector>

#include "viennacl_ext/graph/clustering.hpp"
#include "viennacl_ext/graph/graph.hpp"
#include "viennacl_ext/graph/merges.hpp"
#include "viennacl_ext/graph/on_host.hpp"

/// Single linkage, in which weights are dissimilarities.
namespace viennacl::ext::graphs {

/// The clusters of one cut.
template <class Weight>
cluster_labels single_linkage(const edge_set<Weight>& edges, const cut& wanted = by_lifetime(),
                              disconnect_weight disconnect = {}) {
  constexpr auto needed = selected_entries::weights::needed;
  require_valid(wanted, edges.vertices());
  const selection& chosen = edges.chosen();
  return {edges.vertices(),
          chosen.graph.context(),
          {"single_linkage",
           [=](const label_arrays& target) {
             const hierarchy tree = hierarchy_of(selected_entries(chosen, needed).get(), disconnect,
                                                 wanted.by == cut::rule::lifetime);
             label_clusters(tree, wanted, target);
           },
           [=] { return single_linkage_on_host(on_host(chosen, needed), wanted, disconnect); }}};
}

/// The whole hierarchy, computed once, for any number of cuts.
class dendrogram {
 public:
  template <class Weight>
  explicit dendrogram(const edge_set<Weight>& edges, disconnect_weight disconnect = {})
      : tree_(
            hierarchy_of(selected_entries(edges.chosen(), selected_entries::weights::needed).get(),
                         disconnect, true)) {}

  std::size_t vertices() const { return tree_.vertices; }
  std::size_t components() const { return tree_.vertices - tree_.edges; }

  cluster_labels clusters(const cut& wanted = by_lifetime()) const {
    require_valid(wanted, vertices());
    return {vertices(),
            tree_.context(),
            {"single_linkage",
             [tree = tree_, wanted](const label_arrays& target) {
               label_clusters(tree, wanted, target);
             },
             [tree = tree_, wanted] { return clusters_on_host(on_host(tree), wanted, tree.end); }}};
  }

  /// The rows of the linkage matrix, with exact heights.
  std::vector<merge> merges() const { return merges_of(tree_); }
  /// SciPy's linkage matrix: a row (a, b, height, size) for each merge.
  template <class T = double>
  Eigen::MatrixX4<T> linkage_matrix() const {
    const std::vector<merge> rows = merges();
    Eigen::MatrixX4<T> matrix(rows.size(), 4);
    for (Eigen::Index at = 0; const auto& [a, b, height, size] : rows) {
      matrix.row(at++) << static_cast<T>(a), static_cast<T>(b), static_cast<T>(height),
          static_cast<T>(size);
    }
    return matrix;
  }

  void migrate_with(migration& move) {
    move.add(tree_.positions.buffer(), tree_.forest.lower, tree_.forest.upper, tree_.forest.weight);
  }

 private:
  hierarchy tree_;
};

}  // namespace viennacl::ext::graphs
