#pragma once

#include <algorithm>
#include <numeric>
#include <tuple>

#include "support/lists.hpp"
#include "viennacl_ext/graph.hpp"

namespace graphs = vx::graphs;
using ints = std::vector<int>;

/// Entries in the order in which they are stored.
template <class Weight>
struct host_entries {
  struct entry {
    int u, v;
    Weight weight;
  };

  /// Shuffles the entries within their rows, and stores them so.
  graphs::graph<Weight> as_csr(std::mt19937_64& random) {
    std::ranges::shuffle(entries, random);
    std::ranges::stable_sort(entries, {}, &entry::u);
    ints first_edge(vertices + 1), destination;
    std::vector<Weight> weights;
    for (const auto& [u, v, weight] : entries) {
      ++first_edge[static_cast<std::size_t>(u) + 1];
      destination.push_back(v);
      weights.push_back(weight);
    }
    std::partial_sum(first_edge.begin(), first_edge.end(), first_edge.begin());
    return graphs::graph<Weight>::from_csr(first_edge, destination, weights);
  }

  std::size_t vertices = 0;
  std::vector<entry> entries{};
};

/// Vertex i is joined to i + 1.
template <class Weight>
graphs::graph<Weight> path_of(const std::vector<Weight>& weights) {
  ints ends(weights.size() + 1);
  std::iota(ends.begin(), ends.end(), 0);
  return graphs::graph<Weight>::from_edges(ends.size(), std::span(ends).first(weights.size()),
                                           std::span(ends).subspan(1), weights);
}

template <class Weight>
auto arrays_of(const graphs::graph<Weight>& graph) {
  return std::tuple(entries_of(graph.first_edge()), entries_of(graph.destinations()),
                    entries_of(graph.weights()));
}

template <class Weight>
auto edges_of(const graphs::forest<Weight>& forest) {
  return std::tuple(entries_of(forest.lower_ends()), entries_of(forest.upper_ends()),
                    entries_of(forest.weights()));
}
