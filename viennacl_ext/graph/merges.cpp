#include "viennacl_ext/graph/merges.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "viennacl_ext/graph/disjoint_sets.hpp"
#include "viennacl_ext/graph/on_host.hpp"

namespace viennacl::ext::graphs {

std::vector<merge> merges_of(const hierarchy& tree) {
  disjoint_sets sets(tree.vertices);
  std::vector<std::int64_t> cluster_of_root(tree.vertices), size_of_root(tree.vertices, 1);
  std::iota(cluster_of_root.begin(), cluster_of_root.end(), 0);
  std::vector<merge> rows;
  rows.reserve(tree.vertices);
  const auto join = [&](std::size_t u, std::size_t v, long double height) {
    u = sets.root_of(u);
    v = sets.root_of(v);
    if (!sets.unite(u, v)) return;
    const auto [a, b] = std::minmax(cluster_of_root[u], cluster_of_root[v]);
    rows.push_back({a, b, height, size_of_root[u] + size_of_root[v]});
    cluster_of_root[std::min(u, v)] = static_cast<std::int64_t>(tree.vertices + rows.size() - 1);
    size_of_root[std::min(u, v)] = rows.back().size;
  };

  for (const host_edge& edge : on_host(tree).edges) {
    join(static_cast<std::size_t>(edge.lower), static_cast<std::size_t>(edge.upper), edge.weight);
  }
  const long double apart = tree.disconnect.value_or(std::numeric_limits<long double>::infinity());
  for (std::size_t vertex = 1; vertex < tree.vertices; ++vertex) join(0, vertex, apart);
  return rows;
}

}  // namespace viennacl::ext::graphs
