#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

/// The graphs of vx-bench. They are the same on every run.
namespace bench {

struct edge_triples {
  void add(std::size_t u, std::size_t v, std::uint64_t weight);

  std::size_t vertices = 0;
  std::vector<int> source{}, destination{}, weights{};
};

edge_triples grid_edges();
edge_triples random_edges();
/// Short blocks of a thinned grid: 1.9 M vertices and 4.7 M arcs, like California's roads.
edge_triples road_edges();
/// Scale 20, with Graph500's parameters and 16 edges a vertex.
edge_triples rmat_edges();

inline constexpr std::size_t ensemble_points = 100'000, ensemble_labellings = 30;
/// Each labelling cuts points in a square into about 300 cells, as k-means would.
std::vector<std::int64_t> ensemble_labels();

}  // namespace bench
