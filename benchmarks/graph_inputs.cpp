#include "graph_inputs.hpp"

#include <array>
#include <cmath>
#include <random>

#include "viennacl_ext/runtime/fraction.hpp"

namespace bench {
namespace {

using viennacl::ext::runtime::fraction_of;

constexpr std::uint64_t heaviest_edge = 1'000'000;

edge_triples thinned_grid(std::size_t side, double share, std::uint64_t heaviest) {
  std::mt19937_64 random(side);
  edge_triples edges{side * side};
  for (std::size_t vertex = 0; vertex < side * side; ++vertex) {
    for (const std::size_t step : {std::size_t{1}, side}) {
      const bool is_inside = step == 1 ? (vertex + 1) % side != 0 : vertex + side < side * side;
      if (is_inside && fraction_of(random()) < share) {
        edges.add(vertex, vertex + step, 1 + random() % heaviest);
      }
    }
  }
  return edges;
}

}  // namespace

void edge_triples::add(std::size_t u, std::size_t v, std::uint64_t weight) {
  source.push_back(static_cast<int>(u));
  destination.push_back(static_cast<int>(v));
  weights.push_back(static_cast<int>(weight));
}

edge_triples grid_edges() { return thinned_grid(2048, 1, heaviest_edge); }

edge_triples road_edges() { return thinned_grid(1378, 0.62, 10'000); }

edge_triples random_edges() {
  edge_triples edges{1 << 20};
  std::mt19937_64 random(edges.vertices);
  for (std::size_t edge = 0; edge < 1 << 23; ++edge) {
    const std::size_t u = random() % edges.vertices, v = random() % edges.vertices;
    edges.add(u, v, 1 + random() % heaviest_edge);
  }
  return edges;
}

edge_triples rmat_edges() {
  edge_triples edges{1 << 20};
  std::mt19937_64 random(edges.vertices + 1);
  // Without this, the hubs would be the lowest vertices.
  const auto scrambled = [&](std::size_t vertex) {
    vertex = (vertex + 12345) * 0x9e377 % edges.vertices;
    return (vertex ^ vertex >> 10) * 0x85ebd % edges.vertices;
  };
  for (std::size_t edge = 0; edge < 16 * edges.vertices; ++edge) {
    std::size_t u = 0, v = 0;
    for (int level = 0; level < 20; ++level) {
      const double draw = fraction_of(random());
      u = 2 * u + (draw >= 0.76 ? 1 : 0);
      v = 2 * v + ((draw >= 0.57) != (draw >= 0.76) || draw >= 0.95 ? 1 : 0);
    }
    edges.add(scrambled(u), scrambled(v), 1 + random() % heaviest_edge);
  }
  return edges;
}

std::vector<std::int64_t> ensemble_labels() {
  std::mt19937_64 random(ensemble_points);
  std::vector<std::array<double, 2>> points(ensemble_points);
  for (auto& point : points) point = {fraction_of(random()), fraction_of(random())};
  std::vector<std::int64_t> labels;
  for (std::size_t labelling = 0; labelling < ensemble_labellings; ++labelling) {
    const double angle = 1.57 * fraction_of(random()), offset = 32 + fraction_of(random());
    const double along = 16.2 * std::cos(angle), across = 16.2 * std::sin(angle);
    for (const auto [x, y] : points) {
      labels.push_back(static_cast<int>(offset + x * along + y * across) * 64 +
                       static_cast<int>(offset + y * along - x * across));
    }
  }
  return labels;
}

}  // namespace bench
