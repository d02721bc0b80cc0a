#include "viennacl_ext/graph/on_host.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "viennacl_ext/graph/disjoint_sets.hpp"
#include "viennacl_ext/graph/read_backs.hpp"

namespace viennacl::ext::graphs {
namespace {

bool join_ends(disjoint_sets& sets, const host_edge& edge) {
  return sets.unite(static_cast<std::size_t>(edge.lower), static_cast<std::size_t>(edge.upper));
}

long double largest_reduced_weight(std::vector<host_edge> edges) {
  std::ranges::sort(edges, {}, [](const host_edge& edge) {
    return std::tuple(edge.lower, edge.upper, edge.weight);
  });
  const auto same_ends = [](const host_edge& a, const host_edge& b) {
    return a.lower == b.lower && a.upper == b.upper;
  };
  edges.erase(std::unique(edges.begin(), edges.end(), same_ends), edges.end());
  return edges.empty() ? 0 : std::ranges::max(edges, {}, &host_edge::weight).weight;
}

}  // namespace

host_graph on_host(const selection& chosen, selected_entries::weights use) {
  const adjacency& graph = chosen.graph;
  const std::size_t size = graph.entries();
  const auto source = read_indices(graph.source, size);
  const auto destination = read_indices(graph.destination, size);
  const auto kept = chosen.filter ? chosen.filter->on_host() : std::vector<long double>(size, 1);
  std::vector<long double> weights(size);
  if (use == selected_entries::weights::needed) {
    weights = chosen.weights ? chosen.weights->on_host()
                             : read_numbers(graph.context(), graph.weight.view, 0, size);
  }
  host_graph copy{graph.vertices(), chosen.weight_type()};
  for (std::size_t entry = 0; entry < size; ++entry) {
    const auto [lower, upper] = std::minmax(source[entry], destination[entry]);
    if (lower == upper || kept[entry] == 0) continue;
    if (std::isnan(weights[entry])) throw_nan("minimum_spanning_forest", entries_in(graph), entry);
    copy.edges.push_back({weights[entry], lower, upper, static_cast<std::int32_t>(entry)});
  }
  return copy;
}

host_graph on_host(const hierarchy& tree) {
  const auto weights = read_numbers(tree.context(), tree.forest.weight.view, 0, tree.edges);
  const auto lower = read_indices(tree.forest.lower, tree.edges);
  const auto upper = read_indices(tree.forest.upper, tree.edges);
  const auto positions = read_indices(tree.positions.buffer(), tree.edges);
  host_graph forest{tree.vertices, tree.forest.weight.view.type};
  forest.edges.reserve(tree.edges);
  for (std::size_t edge = 0; edge < tree.edges; ++edge) {
    forest.edges.push_back({weights[edge], lower[edge], upper[edge], positions[edge]});
  }
  return forest;
}

host_graph disagreements_on_host(const erased_operand& labellings) {
  const std::size_t count = labellings.domain().shape[codegen::row];
  const std::size_t points = labellings.domain().shape[codegen::column];
  const std::vector<long double> labels = labellings.on_host();
  std::vector<std::map<long double, std::vector<std::int32_t>>> members_so_far(count);
  host_graph pairs{points};
  for (std::size_t point = 0; point < points; ++point) {
    const auto upper = static_cast<std::int32_t>(point);
    std::map<std::int32_t, std::size_t> agreements;
    for (std::size_t labelling = 0; labelling < count; ++labelling) {
      const long double label = labels[labelling * points + point];
      if (label < 0) continue;
      std::vector<std::int32_t>& members = members_so_far[labelling][label];
      for (const std::int32_t lower : members) ++agreements[lower];
      members.push_back(upper);
    }
    for (const auto& [lower, agreeing] : agreements) {
      pairs.edges.push_back({static_cast<long double>(count - agreeing), lower, upper, 0});
    }
  }
  return pairs;
}

std::vector<std::int32_t> labels_on_host(const host_graph& graph) {
  disjoint_sets sets(graph.vertices);
  for (const host_edge& edge : graph.edges) join_ends(sets, edge);
  std::vector<std::int32_t> labels(graph.vertices);
  std::int32_t next = 0;
  for (std::size_t vertex = 0; vertex < graph.vertices; ++vertex) {
    const std::size_t root = sets.root_of(vertex);
    labels[vertex] = root == vertex ? next++ : labels[root];
  }
  return labels;
}

host_graph forest_on_host(host_graph graph) {
  std::ranges::sort(graph.edges, {}, [](const host_edge& edge) {
    return std::tuple(edge.weight, edge.lower, edge.upper, edge.position);
  });
  disjoint_sets sets(graph.vertices);
  host_graph forest{graph.vertices, graph.type};
  for (const host_edge& edge : graph.edges) {
    if (join_ends(sets, edge)) forest.edges.push_back(edge);
  }
  return forest;
}

std::vector<std::int32_t> clusters_on_host(host_graph forest, const cut& wanted, long double end) {
  const heights sorted{forest.vertices, forest.edges.size(), forest.type,
                       [&](std::size_t edge) { return forest.edges[edge].weight; }};
  forest.edges.resize(edges_to_keep(wanted, sorted, end));
  return labels_on_host(forest);
}

std::vector<std::int32_t> single_linkage_on_host(const host_graph& graph, const cut& wanted,
                                                 disconnect_weight disconnect) {
  return clusters_on_host(
      forest_on_host(graph), wanted,
      disconnect ? beside_weights(*disconnect, graph.type) : largest_reduced_weight(graph.edges));
}

}  // namespace viennacl::ext::graphs
