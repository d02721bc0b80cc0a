#include "graph/graph_testing.hpp"
#include "viennacl_ext/io/graph.hpp"

namespace {

std::string matrix_market_text(const graphs::adjacency& graph,
                               std::span<const std::string> names = {}) {
  std::string text;
  vx::io::matrix_market_file(graph, names)([&](std::string_view part) { text += part; });
  return text;
}

std::string matrix_market(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

}  // namespace

TEST_CASE("written Matrix Market files read back exactly", "[graph]") {
  const auto path = path_of(std::vector{0.1F, -infinity});
  const std::string text = matrix_market_text(path.stored());
  CHECK(text ==
        matrix_market("coordinate real symmetric\n3 3 2\n2 1 0.10000000149011612\n3 2 -inf\n"));
  CHECK(std::get<1>(vx::io::parse_graph(text, "a.mtx").weights) ==
        std::vector<double>{0.1F, -infinity});
  CHECK(
      matrix_market_text(graphs::graph<int>::from_csr(ints{0, 1, 1}, ints{1}, ints{0}).stored()) ==
      matrix_market("coordinate integer general\n2 2 1\n1 2 0\n"));
  CHECK(matrix_market_text(path_of(std::vector{7}).stored(),
                           std::vector<std::string>{"oak", "=e\nlm"}) ==
        matrix_market(
            "coordinate integer symmetric\n% vertex 1 oak\n% vertex 2 \"'=e lm\"\n2 2 1\n2 1 7\n"));
}

TEST_CASE("a file's upper triangle is the same graph as its canonical form", "[graph]") {
  vx::io::graph_file file = vx::io::parse_graph("3 1 5\n1 3 2\n2 2 0\n1 2 9\n4 3 1\n", "a.txt");
  const auto canonical_text = [](const auto& graph) {
    return matrix_market_text(graph.canonical().stored());
  };
  const std::string expected =
      matrix_market("coordinate integer symmetric\n4 4 3\n2 1 9\n3 1 2\n4 3 1\n");
  CHECK(vx::io::with_graph(file, canonical_text) == expected);
  CHECK(vx::io::with_graph(vx::io::upper_triangle(file), canonical_text) == expected);
}
