#include "graph/graph_testing.hpp"
#include "viennacl_ext/io/graph.hpp"

namespace {

using vx::io::parse_graph;

/// The entries with the file's own ids, after the number of vertices.
std::string spelled_out(std::string_view text, const std::string& name) {
  const vx::io::graph_file file = parse_graph(text, name);
  std::string all = std::to_string(file.vertices);
  for (std::size_t entry = 0; entry < file.source.size(); ++entry) {
    const auto weight = [&](const auto& weights) { return vx::io::weight_text(weights.at(entry)); };
    all += ", " + file.id_of(static_cast<std::size_t>(file.source[entry])) + " " +
           file.id_of(static_cast<std::size_t>(file.destination[entry])) + " " +
           std::visit(weight, file.weights);
  }
  return all;
}

std::string matrix_market(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

}  // namespace

TEST_CASE("Matrix Market files are read entry by entry", "[graph]") {
  CHECK(spelled_out("\xEF\xBB\xBF%%MATRIXMARKET Matrix Coordinate Real General\r\n%% note\r\n\r\n"
                    "3 3 5\r\n1\t2  .5\r\n1 2 +1e-003\r\n3 1 0\r\n2 2 nan\r\n 2 3 -inf",
                    "a.MTX") == "3, 1 2 0.5, 1 2 0.001, 3 1 0, 2 2 nan, 2 3 -inf");
  CHECK(spelled_out(matrix_market("coordinate pattern symmetric\n2 2 1\n2 1\n"), "a.mtx") ==
        "2, 2 1 1");
  CHECK(spelled_out(
            matrix_market("coordinate integer skew-symmetric\n3 3 2\n2 1 9007199254740993\n3 1 -4"),
            "a.mtx") == "3, 2 1 -9007199254740993, 3 1 -4");
  CHECK(spelled_out(matrix_market("coordinate real general\n0 0 0"), "a.mtx") == "0");
}

TEST_CASE("DIMACS and METIS files are read", "[graph]") {
  CHECK(spelled_out("c roads\np sp 3 2\nc more\na 1 2 7\na 2 1 8\nc end\n", "a.gr") ==
        "3, 1 2 7, 2 1 8");
  CHECK(spelled_out("% mesh\n4 1\n\n3\n% note\n2\n\n\n\n", "a.graph") == "4, 2 3 1, 3 2 1");
  CHECK(spelled_out("3 1\n2\n1\n", "a.graph") == "3, 1 2 1, 2 1 1");
  CHECK(spelled_out("2 1 1\r2 5\r1 5", "a.graph") == "2, 1 2 5, 2 1 5");
  CHECK(spelled_out("2 1 111 2\n9 8 7 2 5\n9 8 7 1 5", "a.graph") == "2, 1 2 5, 2 1 5");
  CHECK(spelled_out("2 1 10\n9 2\n9 1", "a.graph") == "2, 1 2 1, 2 1 1");
}

TEST_CASE("edge lists are renumbered", "[graph]") {
  const auto file = parse_graph("# Nodes: 99\n70 -3\n% note\n5 5\n9000000000 70\n", "out.name");
  CHECK(file.ids == std::vector<std::int64_t>{-3, 5, 70, 9'000'000'000});
  CHECK((file.source == ints{2, 1, 3} && file.destination == ints{0, 1, 2}));
  CHECK(spelled_out("from,to,weight,day\n1, 2,3,x\n\"2\",4,.5,y\n,,,\n", "a.csv") ==
        "3, 1 2 3, 2 4 0.5");
  CHECK(spelled_out("u,v,weight,length,city\n1,2,3,4,New York", "a.csv") == "2, 1 2 3");
  CHECK(spelled_out("source node\ttarget node\tweight\n1\t2\t3", "a.tsv") == "2, 1 2 3");
  CHECK(spelled_out("1;2;1.234\n2;3;0.5", "a.csv") == "3, 1 2 1.234, 2 3 0.5");
  CHECK(spelled_out("% sym unweighted\n1 2", "out.a") == "2, 1 2 1");
  CHECK(spelled_out("1.0e+00 2.0e+00 # note\n", "a.txt") == "2, 1 2 1");
  CHECK(parse_graph("18446744073709551615 1", "a.txt").id_of(1) == "18446744073709551615");
  CHECK(spelled_out("# none\n", "a.txt") == "0");

  std::string many;
  for (int edge = 3000; edge > 0; --edge) many += std::to_string(edge * 1024) + " 0\n";
  const auto star = parse_graph(many, "a.txt");
  CHECK((star.vertices == 3001 && star.source[0] == 3000 && star.source[2999] == 1));
}

TEST_CASE("bad graph files are refused, and the line is named", "[graph]") {
  const std::string real = matrix_market("coordinate real general\n");
  const std::vector<std::array<std::string, 3>> cases{
      {"a.mtx", "", "a.mtx:1: the banner %%MatrixMarket is missing"},
      {"a.mtx", matrix_market("array real general\n"), "\"array\""},
      {"a.mtx", matrix_market("coordinate complex general\n"), "\"complex\""},
      {"a.mtx", matrix_market("coordinate integer general\n2 2 1\n1 2 .5"),
       ":3: the banner says integer"},
      {"a.mtx", real + "2 3 0\n", ":2: a 2 x 3 matrix is not square"},
      {"a.mtx", real + "2 2 2\n1 2 3.000\n", ":3: the file ends after 1 of the 2"},
      {"a.mtx", real + "2 2 1\n1 2", ":3: a weight is missing"},
      {"a.mtx", real + "2 2 1\n1 2 3\n2 1 3", ":4: there are more entries"},
      {"a.mtx", real + "2 2 1\n0 2 3", ":3: vertex 0 is outside 1 to 2"},
      {"a.mtx", real + "2 2 1\n1 2 NaN", ":3: the weight is NaN"},
      {"a.mtx", real + "2 2 1\n1 2 0,5", "decimal point"},
      {"a.mtx", real + "2 2 1\n1 2 3 4", "the end of the line"},
      {"a.mtx", real + "2 2 999999999999\n1 2 3", ":2: the header announces 999999999999 entries"},
      {"a.mtx", real + "2000000000 2000000000 1\n1 2 3", "hypersparse"},
      {"a.mtx", real + "3000000000 3000000000 0\n", "at most 2147483646"},
      {"a.gr", "a 1 2 3\n", ":1: expected the line \"p sp"},
      {"a.gr", "p sp 2 1\na 1 3 1\n", ":2: vertex 3 is outside"},
      {"a.gr", "p sp 2 2000000000\n", "may be truncated"},
      {"a.gr", std::string("\1\0\0\0", 4), "Galois"},
      {"a.graph", "2000000000 0\n\n", "may be truncated"},
      {"a.graph", "4 1\n2\n1", ":3: the file ends before the last of its 4"},
      {"a.graph", "2 1\n\n2\n1\n", ":4: there are more lines"},
      {"a.graph", "2 1\n2 2\n1\n", "list 3 neighbours"},
      {"a.graph", "2 1 2\n2\n1\n", "each 0 or 1"},
      {"a.txt", "1 2 3\n4 5", ":2: this edge has no weight"},
      {"a.txt", "1 2\n3", ":2: a vertex is missing"},
      {"a.txt", "\n", "the file is empty"},
      {"a.csv", "Weight,from,to\n1,2,3", "column 1 is named weight"},
      {"a.csv", "1,2\n#N/A,3", ":2: #N/A is a spreadsheet's error"},
      {"a.csv", "from,to,weight\n1,2,#REF!\n2,3,#REF!", ":2: #REF! is a spreadsheet's error"},
      {"a.csv", "\"\",\"V1\",\"V2\"\n\"1\",7,9", ":1: column 1 has no name"},
      {"a.csv", ",from,to\n0,7,9", ":1: column 1 has no name"},
      {"a.txt", "\"from\" \"to\"\n\"1\" 7 9", ":2: this row has 3 numbers under 2 column names"},
      {"a.csv", "u,v,key\n1,2,0", "column 3 is named key"},
      {"a.csv", "src,dst,timestamp,,Weight\n1,2,3,,4", "column 5 is named weight"},
      {"out.a", "% bip unweighted\n% 1 1 1\n1 1", ":1: this is a bipartite"},
      {"a.csv", "1;2;7\n2;3;1.234", ":2: \"1.234\" could have a decimal mark or a thousands"},
      {"a.txt", "1 2 0,5", "decimal point"},
      {"a.txt", "1.5 2", "as a 64-bit integer"},
      {"a.txt", "ann bob\nbob eve", ":2: expected a vertex"},
      {"a.txt", "1 2 9007199254740993\n2 3 .5", "would be rounded"},
      {"a.txt", "1 2 9223372036854775808", "fits a signed 64-bit"},
      {"a.txt", real + "2 2 0", "Matrix Market"},
      {"a.png", "", "cannot tell the format"}};
  for (const auto& [name, text, cause] : cases)
    CHECK_THROWS_WITH(parse_graph(text, name), mentions(cause));
  CHECK(parse_graph(real + "2000000000 2000000000 0", "a.mtx", {.allows_hypersparse = true})
            .vertices == 2'000'000'000);
  CHECK_THROWS_WITH(vx::io::parse_ensemble("1 2 3\n1 2", "runs"),
                    mentions("runs:2: this labelling has 2"));
}

TEST_CASE("written Matrix Market files read back exactly", "[graph]") {
  const auto path = path_of(std::vector{0.1F, -infinity});
  const std::string text = vx::io::matrix_market_text(path.stored());
  CHECK(text ==
        matrix_market("coordinate real symmetric\n3 3 2\n2 1 0.10000000149011612\n3 2 -inf\n"));
  CHECK(std::get<1>(parse_graph(text, "a.mtx").weights) == std::vector<double>{0.1F, -infinity});
  CHECK(vx::io::matrix_market_text(
            graphs::graph<int>::from_csr(ints{0, 1, 1}, ints{1}, ints{0}).stored()) ==
        matrix_market("coordinate integer general\n2 2 1\n1 2 0\n"));
}
