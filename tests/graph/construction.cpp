#include "graph/graph_testing.hpp"

TEST_CASE("edges become canonical CSR", "[graph][forms][limits]") {
  const auto graph =
      graphs::graph<float>::from_edges(5, ints{3, 0, 2, 3, 1, 0}, ints{0, 3, 2, 1, 0, 3},
                                       std::vector{4.F, -1.F, not_a_number, -0.F, infinity, 2.F});
  CHECK((arrays_of(graph) == std::tuple(ints{0, 2, 4, 4, 6, 6}, ints{1, 3, 0, 3, 0, 1},
                                        std::vector{infinity, -1.F, infinity, 0.F, -1.F, 0.F})));
  CHECK(!std::signbit(entries_of(graph.weights())[3]));
  CHECK(entries_of(graph.sources()) == ints{0, 0, 1, 1, 3, 3});
}

TEST_CASE("graphs come from CSR arrays, degrees, positions and dense distances", "[graph]") {
  using graph = graphs::graph<int>;
  const ints destination{2, 1, 0}, weights{5, 6, 7};
  const auto stored = std::tuple(ints{0, 2, 2, 3}, destination, weights);
  const auto given = graph::from_csr(device_vector<std::int64_t>({0, 2, 2, 3}),
                                     Eigen::Vector3<std::uint64_t>(2, 1, 0), weights);
  CHECK((arrays_of(given) == stored));
  CHECK(entries_of(given.out_degrees()) == ints{2, 0, 1});
  CHECK((arrays_of(graph::from_degrees(ints{0, -1, 2}, ints{2, 0, 1}, destination, weights)) ==
         stored));
  CHECK(entries_of(graph::from_csr(ints{0, 2, 2, 3}, destination).weights()) == ints{1, 1, 1});
  CHECK(
      (arrays_of(given.subgraph(ints{2})) == std::tuple(ints{0, 1, 1, 2}, ints{2, 0}, ints{7, 7})));

  const auto x = device_vector({0, 1, 5, 7});
  const auto apart = element_abs(vx::as_column(x) - vx::as_row(x));
  CHECK((arrays_of(graph::from_dense(apart, apart < 3)) ==
         std::tuple(ints{0, 1, 2, 3, 4}, ints{1, 0, 3, 2}, ints{1, 1, 2, 2})));
  CHECK(graph::from_dense(apart, apart < -1).entries() == 0);
}

TEST_CASE("graphs go to and from sparse matrices, with their zeros", "[graph]") {
  Eigen::SparseMatrix<float, Eigen::RowMajor> matrix(3, 3);
  matrix.insert(0, 2) = 0;
  matrix.insert(1, 1) = 4;
  matrix.insert(2, 1) = -2;
  const auto stored = std::tuple(ints{0, 1, 2, 3}, ints{2, 1, 1}, std::vector{0.F, 4.F, -2.F});
  const graphs::graph<float> graph = graphs::from_sparse(matrix);
  CHECK((arrays_of(graph) == stored));
  CHECK((arrays_of(graphs::from_sparse(to_sparse(graph))) == stored));
  CHECK((arrays_of(graphs::from_sparse(to_compressed_matrix(graph))) == stored));
  CHECK((arrays_of(graphs::from_sparse(matrix.transpose()).canonical()) ==
         arrays_of(graph.canonical())));

  const auto repeats =
      graphs::graph<float>::from_csr(ints{0, 2, 2}, ints{1, 1}, std::vector{3.F, 2.F});
  CHECK(identical(to_sparse(repeats).toDense(), Eigen::Matrix2f{{0, 2}, {2, 0}}));

  const viennacl::compressed_matrix<float> empty(4, 4, 1);  // Its nnz() is 1.
  CHECK(graphs::from_sparse(empty).entries() == 0);
  CHECK(graphs::from_sparse(to_compressed_matrix(graph.subgraph(ints{}))).vertices() == 3);
  CHECK(graphs::from_sparse(viennacl::compressed_matrix<float>()).vertices() == 0);
  CHECK_THROWS_WITH(graphs::from_sparse(Eigen::SparseMatrix<float>(2, 3)), mentions("not square"));
}

TEST_CASE("bad graphs are refused, and the place is named", "[graph]") {
  using graph = graphs::graph<int>;
  const ints two{1, 0};
  CHECK_THROWS_WITH(graph::from_csr(ints{}, ints{}), mentions("first_edge is empty"));
  CHECK_THROWS_WITH(graph::from_csr(ints{1, 1, 2}, two), mentions("first_edge[0] is 1"));
  CHECK_THROWS_WITH(graph::from_csr(ints{0, 2, 1, 2}, two), mentions("first_edge[2] is 1"));
  CHECK_THROWS_WITH(graph::from_csr(ints{0, -1, 2}, two), mentions("first_edge[1] is -1"));
  CHECK_THROWS_WITH(graph::from_csr(ints{0, 1, 1}, two), mentions("first_edge[2] is 1"));
  CHECK_THROWS_WITH(graph::from_csr(ints{0, 1, 2}, ints{0, 2}), mentions("destination[1] is 2"));
  CHECK_THROWS_WITH(graph::from_csr(ints{0, 1, 2}, two, ints{1}), mentions("but 1 weights"));
  CHECK_THROWS_WITH(graph::from_csr(ints{0, 1, 2}, device_vector<std::int64_t>({1, 1L << 32})),
                    mentions("destination[1] is 2147483647 or more"));
  CHECK_THROWS_WITH(graph::from_degrees(ints{0, 0}, ints{1, 1}, two),
                    mentions("first_edge[1] is 0"));
  CHECK_THROWS_WITH(graph::from_degrees(ints{0, 1}, ints{1, 0}, two), mentions("add up to 1"));
  CHECK_THROWS_WITH(graph::from_degrees(ints{0, 1}, ints{1, -1}, two),
                    mentions("out_degree[1] is -1"));
  CHECK_THROWS_WITH(graph::from_edges(2, std::vector{1L, -(1L << 32)}, two), mentions("source[1]"));
  CHECK_THROWS_AS(graph::from_edges(std::size_t{1} << 31, two, two), vx::shape_error);

  const graph pair = path_of(ints{1});
  CHECK_THROWS_WITH(pair.subgraph(ints{0, 2}), mentions("positions[1] is 2"));
  CHECK_THROWS_WITH(pair.where(vx::indices(3)), mentions("the graph has 2 entries"));
  CHECK_THROWS_WITH(path_of(std::vector{1.F, not_a_number}),
                    mentions("entry 1, from vertex 1 to 2"));
}

TEST_CASE("a NaN matters only on an edge whose weight is read", "[graph]") {
  const auto graph = graphs::graph<float>::from_csr(ints{0, 2, 3, 3}, ints{0, 1, 2},
                                                    std::vector{not_a_number, 1.F, not_a_number});
  graphs::forest<float> forest = minimum_spanning_forest(graph.where(device_vector({1, 1, 0})));
  CHECK_THROWS_WITH(forest = minimum_spanning_forest(graph),
                    mentions("entry 2, from vertex 1 to 2"));
  CHECK(entries_of(forest.positions()) == ints{1});
  CHECK(entries_of(components(graph)) == ints{0, 0, 0});

  // A dense graph's heavy entries wait for later rounds, but not to be checked.
  std::vector<double> weights(99, 1);
  weights[70] = not_a_number;
  const auto dense = graphs::graph<double>::from_csr(ints{0, 99, 99}, ints(99, 1), weights);
  CHECK_THROWS_WITH(vx::to_eigen(minimum_spanning_forest(dense)), mentions("entry 70"));
}
