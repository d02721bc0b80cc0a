#include "graph/graph_testing.hpp"

using graphs::by_count;
using graphs::by_height;
using graphs::by_lifetime;

TEST_CASE("graph routines are expressions", "[graph]") {
  const auto path = path_of(std::vector{1.F, 5.F, 2.F, 1.F});
  const viennacl::vector<bool> keep = path.sources() < 3 || path.destinations() < 3;
  const auto light = path.where(path.weights() < 3).where(keep);
  viennacl::vector<int> labels = components(light);
  CHECK(entries_of(labels) == ints{0, 0, 1, 1, 2});
  const vx::counters cost = cost_of([&] { labels = components(light); });
  CHECK(cost.allocations + cost.waits + new_kernels(cost) == 0);
  CHECK_AGREES(components(light) + 1);

  const auto heaviest = minimum_spanning_forest(path.weighted_by(-path.weights()).where(keep));
  CHECK_AGREES(heaviest);
  CHECK(entries_of(heaviest) == std::vector{true, false, true, false, true, false, false, false});
  const viennacl::vector<bool> marks = heaviest;
  CHECK(entries_of(marks) == entries_of(heaviest));
  const graphs::forest<float> forest = heaviest;
  CHECK(entries_of(forest.weights()) == std::vector{-5.F, -2.F, -1.F});
  CHECK(forest.total_weight() == -8);
  CHECK(entries_of(path.subgraph(forest.positions()).destinations()) == ints{1, 0, 2, 1, 3, 2});
  CHECK(cost_of([&] {
          CHECK(vx::explain(heaviest).routines.at(0) == "minimum_spanning_forest");
          CHECK(vx::explain(components(light)).routines.at(0) == "components");
        }).launches == 0);
}

TEST_CASE("graphs without edges or vertices work", "[graph]") {
  for (const std::size_t vertices : {0U, 1U, 3U}) {
    const auto graph = graphs::graph<int>::from_edges(vertices, ints{}, ints{});
    ints own(vertices);
    std::iota(own.begin(), own.end(), 0);
    const graphs::forest<int> forest = minimum_spanning_forest(graph);
    CHECK((forest.size() == 0 && forest.total_weight() == 0));
    CHECK(entries_of(minimum_spanning_forest(graph)).empty());
    CHECK(graphs::clustering(components(graph)).size() == vertices);
    CHECK(entries_of(single_linkage(graph)) == own);
    CHECK(graphs::dendrogram(graph).merges().size() == std::max<std::size_t>(vertices, 1) - 1);
    CHECK(entries_of(graphs::consensus(vx::broadcast(-1, 2, vertices))) == own);
  }
}

TEST_CASE("totals are exact, and the same in any order", "[graph]") {
  const auto total = [](const auto& weights) {
    return graphs::forest(
               minimum_spanning_forest(path_of(weights), graphs::forest_order::by_position))
        .total_weight();
  };
  CHECK(total(ints{2'000'000'000, 2'000'000'001}) == 4'000'000'001);
  CHECK(total(std::vector{0x1p53, 1.0, 1.0}) == 0x1p53 + 2);
  CHECK_THROWS_WITH(total(std::vector{1L << 62, 1L << 62}), mentions("does not fit"));
}

TEST_CASE("a forest takes less than three times its graph's memory", "[graph]") {
  // Larger than any other test's, so that it finds nothing to reuse in the pool.
  constexpr std::size_t vertices = 1 << 19;
  ints first_edge(vertices + 1), destination(2 * vertices);
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    first_edge[vertex + 1] = static_cast<int>(2 * vertex + 2);
    destination[2 * vertex] = static_cast<int>((vertex + 1) % vertices);
    destination[2 * vertex + 1] = static_cast<int>((vertex - 1) % vertices);
  }
  const auto ring = graphs::graph<int>::from_csr(first_edge, destination);
  const std::size_t csr_bytes = 4 * (vertices + 1) + 8 * ring.entries();
  const vx::counters cost =
      cost_of([&] { CHECK(graphs::forest(minimum_spanning_forest(ring)).size() == vertices - 1); });
  CHECK(cost.allocated_bytes + 4 * ring.entries() <= 3 * csr_bytes);
}

TEST_CASE("cuts by lifetime", "[graph][forms]") {
  const graphs::dendrogram tree(path_of(std::vector{1.F, 2.F, 3.F, 9.F, 10.F}));
  CHECK(entries_of(tree.clusters()) == ints{0, 0, 0, 0, 1, 2});
  CHECK(entries_of(tree.clusters(by_lifetime(4))) == ints{0, 0, 0, 1, 2, 3});
}

TEST_CASE("float weights are cut by lifetime without double", "[no-fp64]") {
  // In float, both gaps would be 2^24.
  const auto path = path_of(std::vector{-0.5F, 0x1p24F, 0x1p25F});
  CHECK(entries_of(single_linkage(path)) == ints{0, 0, 1, 2});
}

TEST_CASE("cuts keep to their rules", "[graph]") {
  const auto clusters = [](const auto& graph, const graphs::cut& cut,
                           graphs::disconnect_weight apart = {}) {
    CHECK_AGREES(single_linkage(graph, cut, apart));
    return graphs::clustering(single_linkage(graph, cut, apart)).size();
  };
  const auto path = path_of(ints{1, 2, 3, 9, 10});
  CHECK(clusters(path, by_lifetime()) == 3);
  CHECK(clusters(path, by_lifetime(), 15) == 3);
  CHECK(clusters(path, by_lifetime(), 16) == 1);
  CHECK(clusters(path, by_lifetime(2), 20) == 3);
  CHECK(clusters(path, by_lifetime(6)) == 6);
  CHECK(clusters(path, by_height(3)) == 3);
  CHECK(clusters(path, by_height(2.5)) == 4);
  CHECK(clusters(path, by_height(-infinity)) == 6);
  CHECK(clusters(path_of(ints{4, 4, 4}), by_count(3)) == 3);
  CHECK(clusters(path_of(ints{4, 4, 4}), by_lifetime()) == 1);
  CHECK(clusters(path_of(std::vector{0.1F}), by_height(0.1)) == 1);
  CHECK(clusters(path_of(std::vector{-0.5F, 0x1p24F, 0x1p25F}), by_lifetime()) == 3);
  CHECK(clusters(path_of(std::vector{-infinity, -infinity, 1.F, infinity, infinity}),
                 by_lifetime()) == 3);
  // As doubles these gaps would tie, and the first does not fit a signed integer.
  constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();
  CHECK(clusters(path_of(std::vector{-highest - 1, 0L, highest}), by_lifetime()) == 3);

  // The default disconnect weight is that of the heaviest edge, which no loop or repeat is.
  const auto triangle = [](int third_side) {
    return graphs::graph<int>::from_csr(ints{0, 2, 5, 5, 5}, ints{1, 2, 2, 1, 0},
                                        ints{1, third_side, 5, 99, 99});
  };
  CHECK(clusters(triangle(8), by_lifetime()) == 3);
  CHECK(clusters(triangle(9), by_lifetime()) == 2);
  CHECK(clusters(triangle(9), by_count(1)) == 2);

  CHECK_THROWS_WITH(single_linkage(path, by_count(0)), mentions("cannot make 0 clusters"));
  CHECK_THROWS_AS(single_linkage(path, by_count(7)), vx::argument_error);
  CHECK_THROWS_AS(single_linkage(path, by_height(not_a_number)), vx::argument_error);
  CHECK_THROWS_WITH(graphs::dendrogram(path, 9), mentions("below the forest's heaviest edge, 10"));
  CHECK_THROWS_AS(graphs::dendrogram(path, not_a_number), vx::argument_error);
}

TEST_CASE("the linkage matrix is SciPy's", "[graph]") {
  const auto graph = graphs::graph<int>::from_edges(6, ints{4, 1, 0}, ints{2, 4, 5}, ints{1, 3, 2});
  const Eigen::MatrixX4d expected{
      {2, 4, 1, 2}, {0, 5, 2, 2}, {1, 6, 3, 3}, {7, 8, 7, 5}, {3, 9, 7, 6}};
  CHECK(identical(graphs::dendrogram(graph, 7).linkage_matrix(), expected));
  CHECK(graphs::dendrogram(graph).merges().back().height == infinity);
}

TEST_CASE("the co-association counts the labellings that agree", "[graph][forms]") {
  for (const auto& [labellings, points] : {std::pair(1U, 9U), std::pair(18U, 21U)}) {
    const Eigen::MatrixXi labels =
        random_matrix<int>(labellings, points, 1).unaryExpr([](int drawn) {
          return drawn % 5 * 400'000'000;
        });
    ints first_edge{0}, destination, counts;
    for (Eigen::Index u = 0; u < labels.cols(); ++u) {
      for (Eigen::Index v = u + 1; v < labels.cols(); ++v) {
        const auto own = labels.col(u).array();
        if (const auto count = (own == labels.col(v).array() && own >= 0).count()) {
          destination.push_back(static_cast<int>(v));
          counts.push_back(static_cast<int>(count));
        }
      }
      first_edge.push_back(static_cast<int>(counts.size()));
    }
    CHECK((arrays_of(graphs::co_association(vx::to_device(labels))) ==
           std::tuple(first_edge, destination, counts)));
  }
}

TEST_CASE("the consensus finds what noisy labellings share", "[graph][forms][large]") {
  // Three groups of 200 points, each split at random into four by every labelling.
  Eigen::MatrixXi labels =
      random_matrix<int>(20, 600, 2).unaryExpr([](int drawn) { return drawn & 3; });
  ints groups;
  for (int point = 0; point < 600; ++point)
    labels.col(point).array() += 4 * groups.emplace_back(point % 3);
  const auto ensemble = vx::to_device(labels);
  CHECK(entries_of(graphs::consensus(ensemble)) == groups);
  CHECK_AGREES(graphs::consensus(ensemble, by_count(40)));
  CHECK(vx::explain(graphs::consensus(ensemble)).routines.at(0) == "consensus");
  CHECK_THROWS_WITH(graphs::consensus(vx::broadcast(1, 0, 3)), mentions("at least one labelling"));
}

TEST_CASE("graphs and their results migrate in mid-run", "[devices]") {
  auto path = path_of(ints{1, 2, 3, 9, 10});
  graphs::forest<int> forest;
  graphs::dendrogram tree(path);
  graphs::clustering found = tree.clusters();
  for (const vx::device& device : vx::devices()) {
    vx::migrate(device, path, forest, tree, found);
    forest = minimum_spanning_forest(path);
    vx::migrate(vx::devices().front(), forest);
    CHECK(entries_of(forest.positions()) == ints{0, 2, 4, 6, 8});
    CHECK(forest.total_weight() == 25);
    CHECK(entries_of(found.labels() - tree.clusters()) == ints(6));
  }
}
