#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/kruskal_min_spanning_tree.hpp>

#include "graph/graph_testing.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace {

struct boost_answer {
  ints positions, labels;
};

/// Boost.Graph is given each entry's rank in the total order, so that it has no ties to break.
template <class Weight>
boost_answer ask_boost(const host_entries<Weight>& graph, const std::vector<bool>& kept) {
  std::vector<std::tuple<Weight, int, int, int>> ranked;
  for (int position = 0; const auto& [u, v, weight] : graph.entries) {
    if (u != v && kept[static_cast<std::size_t>(position)]) {
      ranked.emplace_back(weight, std::min(u, v), std::max(u, v), position);
    }
    ++position;
  }
  std::ranges::sort(ranked);
  using peer_graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS,
                                           boost::no_property, std::size_t>;
  peer_graph peer(graph.vertices);
  for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
    add_edge(static_cast<std::size_t>(std::get<1>(ranked[rank])),
             static_cast<std::size_t>(std::get<2>(ranked[rank])), rank, peer);
  }
  std::vector<peer_graph::edge_descriptor> forest;
  kruskal_minimum_spanning_tree(peer, std::back_inserter(forest),
                                boost::weight_map(get(boost::edge_bundle, peer)));
  boost_answer answer{{}, ints(graph.vertices)};
  for (const auto& edge : forest) answer.positions.push_back(std::get<3>(ranked[peer[edge]]));
  connected_components(peer, answer.labels.data());
  return answer;
}

/// As a device without 64-bit atomics finds them.
Eigen::VectorX<bool> marks_by_narrow_atomics(const graphs::selection& chosen) {
  const graphs::selected_entries entries(chosen, graphs::selected_entries::weights::needed);
  auto marks = mark_forest(entries.get(), graphs::atomics::narrow);
  return vx::to_eigen(graphs::vector_leaf<bool>(marks.get()));
}

template <class Weight>
void check_against_boost(host_entries<Weight> host, std::mt19937_64& random, bool filters) {
  const graphs::graph<Weight> graph = host.as_csr(random);
  Eigen::VectorX<bool> kept = random_vector<bool>(host.entries.size(), random());
  if (!filters) kept.setConstant(true);
  const graphs::edge_set<Weight> edges =
      filters ? graph.where(vx::to_device(kept)) : graphs::edge_set<Weight>(graph);
  const auto [positions, labels] = ask_boost(host, {kept.begin(), kept.end()});
  std::tuple<ints, ints, std::vector<Weight>> expected;
  for (const int position : positions) {
    const auto [u, v, weight] = host.entries[static_cast<std::size_t>(position)];
    std::get<0>(expected).push_back(std::min(u, v));
    std::get<1>(expected).push_back(std::max(u, v));
    std::get<2>(expected).push_back(weight);
  }

  graphs::forest<Weight> forest = minimum_spanning_forest(edges);
  CHECK((entries_of(forest.positions()) == positions));
  CHECK((edges_of(forest) == expected));
  Eigen::VectorX<bool> marks = Eigen::VectorX<bool>::Zero(kept.size());
  marks(positions).setConstant(true);
  CHECK(identical(marks_by_narrow_atomics(edges.chosen()), marks));
  const graphs::clustering found = components(edges);
  CHECK((entries_of(found.labels()) == labels));
  CHECK(found.size() + forest.size() == host.vertices);

  const graphs::graph<Weight> canonical = edges.canonical();
  forest = minimum_spanning_forest(canonical);
  CHECK((edges_of(forest) == expected));
  CHECK((entries_of(components(canonical)) == labels));
}

enum class shape { sparse, dense, path, star, mostly_isolated, no_edges };
enum class weighting { equal, around_zero, any_bits };

template <class Weight>
Weight random_weight(weighting how, std::mt19937_64& random) {
  if (how == weighting::equal) return 7;
  if (how == weighting::around_zero) {  // With both zeros.
    return static_cast<Weight>(static_cast<Weight>(random() % 3) * (random() % 2 == 0 ? 1 : -1));
  }
  using bits = std::conditional_t<sizeof(Weight) == 4, std::uint32_t, std::uint64_t>;
  // Half of them differ only in their lowest bits.
  const auto drawn = static_cast<bits>(random() % 2 == 0 ? random() : ~bits{0} / 3 + random() % 9);
  const auto weight = std::bit_cast<Weight>(drawn);
  return std::isnan(weight) ? std::numeric_limits<Weight>::infinity() : weight;
}

template <class Weight>
host_entries<Weight> random_graph(shape form, weighting how, int size, std::mt19937_64& random) {
  const int vertices = form == shape::dense ? size / 8 : size;
  const int entries = std::array{
      2 * size, 5 * size, size - 1, size - 1, size / 8, 0}[static_cast<std::size_t>(form)];
  const auto any_vertex = [&] {
    return static_cast<int>(random() % static_cast<unsigned>(vertices));
  };
  host_entries<Weight> graph{static_cast<std::size_t>(vertices)};
  for (int n = 0; n < entries; ++n) {
    int u = any_vertex(), v = any_vertex();
    if (form == shape::path || form == shape::star) {
      u = n;
      v = form == shape::path ? n + 1 : size - 1;
    }
    if (random() % 2 == 0) std::swap(u, v);
    graph.entries.push_back({u, v, random_weight<Weight>(how, random)});
    if (random() % 4 == 0) graph.entries.push_back({v, u, random_weight<Weight>(how, random)});
  }
  return graph;
}

template <class Weight>
void check_shapes(int size, std::initializer_list<shape> forms,
                  std::initializer_list<weighting> weightings) {
  std::mt19937_64 random(static_cast<unsigned>(size));
  for (const shape form : forms) {
    for (const weighting how : weightings) {
      const bool filters = random() % 3 == 0;
      CAPTURE(form, how, filters);
      check_against_boost(random_graph<Weight>(form, how, size, random), random, filters);
    }
  }
}

constexpr auto all_shapes = {shape::sparse, shape::dense,           shape::path,
                             shape::star,   shape::mostly_isolated, shape::no_edges};
constexpr auto all_weightings = {weighting::equal, weighting::around_zero, weighting::any_bits};

}  // namespace

TEST_CASE("small forests and components are Boost.Graph's", "[graph][forms]") {
  check_shapes<int>(160, {shape::dense}, {weighting::around_zero});
  check_shapes<int>(48, {shape::sparse}, {weighting::equal});
}

TEMPLATE_TEST_CASE("forests and components of every weight are Boost.Graph's",
                   "[graph][forms][large]", int, unsigned, std::int64_t, std::uint64_t, float,
                   double) {
  check_shapes<TestType>(700, all_shapes, all_weightings);
}

TEST_CASE("large forests and components are Boost.Graph's", "[graph][forms][large]") {
  check_shapes<int>(12'000, {shape::dense, shape::path, shape::star},
                    {weighting::equal, weighting::any_bits});
}

TEST_CASE("a sorted forest takes at most three times the memory of its input", "[graph]") {
  constexpr int vertices = 200'000;
  // A path through the first vertices: the forest takes every entry, which is the worst case.
  const int entries = GENERATE(vertices - 1, vertices / 2, vertices / 20);
  const ints destination = entries_of(vx::cast<int>(vx::indices(entries) + 1));
  const ints first_edge =
      entries_of(vx::cast<int>(element_min(vx::indices(vertices + 1), entries)));
  const auto graph = graphs::graph<int>::from_csr(first_edge, destination, destination);
  vx::bridge::queue_of(viennacl::ocl::current_context()).reclaim_memory();

  const vx::counters cost = cost_of([&] {
    CHECK(graphs::forest<int>(minimum_spanning_forest(graph)).size() == destination.size());
  });
  const std::size_t input_bytes = 4 * (first_edge.size() + 2 * destination.size());
  const std::size_t row_bytes = 4 * destination.size();
  CHECK(row_bytes + cost.allocated_bytes <= 3 * input_bytes);
}
