#include <array>
#include <map>
#include <random>

#include "io/testing.hpp"
#include "viennacl_ext/io/ensemble_file.hpp"
#include "viennacl_ext/io/graph_triangle.hpp"
#include "viennacl_ext/io/numbers.hpp"

namespace {

using io::parse_graph;
using ints = std::vector<std::int32_t>;

/// The entries with the file's own ids, after the number of vertices.
std::string entries_of_file(std::string_view text, const std::string& name,
                            const io::graph_reading& options = {}) {
  const io::graph_file file = parse_graph(text, name, options);
  std::string all = std::to_string(file.vertices);
  for (std::size_t entry = 0; entry < file.source.size(); ++entry) {
    const auto weight = [&](const auto& weights) { return io::exact_text(weights.at(entry)); };
    all += ", " + file.id_of(static_cast<std::size_t>(file.source[entry])) + " " +
           file.id_of(static_cast<std::size_t>(file.destination[entry])) + " " +
           std::visit(weight, file.weights);
  }
  return all;
}

std::string matrix_market(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

}  // namespace

TEST_CASE("Matrix Market files are read entry by entry", "[io]") {
  CHECK(
      entries_of_file("\xEF\xBB\xBF%%MATRIXMARKET Matrix Coordinate Real General\r\n%% note\r\n\r\n"
                      "3 3 5\r\n1\t2  .5\r\n1 2 +1e-003\r\n3 1 0\r\n2 2 nan\r\n 2 3 -inf",
                      "a.MTX") == "3, 1 2 0.5, 1 2 0.001, 3 1 0, 2 2 nan, 2 3 -inf");
  CHECK(entries_of_file(matrix_market("coordinate pattern symmetric\n2 2 1\n2 1\n"), "a.mtx") ==
        "2, 2 1 1");
  CHECK(entries_of_file(
            matrix_market("coordinate integer skew-symmetric\n3 3 2\n2 1 9007199254740993\n3 1 -4"),
            "a.mtx") == "3, 2 1 -9007199254740993, 3 1 -4");
  CHECK(entries_of_file(matrix_market("coordinate real general\n0 0 0"), "a.mtx") == "0");
}

TEST_CASE("DIMACS and METIS files are read", "[io]") {
  CHECK(entries_of_file("c roads\np sp 3 2\nc more\na 1 2 7\na 2 1 8\nc end\n", "a.gr") ==
        "3, 1 2 7, 2 1 8");
  CHECK(entries_of_file("% mesh\n4 1\n\n3\n% note\n2\n\n\n\n", "a.graph") == "4, 2 3 1, 3 2 1");
  CHECK(entries_of_file("3 1\n2\n1\n", "a.graph") == "3, 1 2 1, 2 1 1");
  CHECK(entries_of_file("2 1 1\r2 5\r1 5", "a.graph") == "2, 1 2 5, 2 1 5");
  CHECK(entries_of_file("2 1 111 2\n9 8 7 2 5\n9 8 7 1 5", "a.graph") == "2, 1 2 5, 2 1 5");
  CHECK(entries_of_file("2 1 10\n9 2\n9 1", "a.graph") == "2, 1 2 1, 2 1 1");
}

TEST_CASE("edge lists are renumbered", "[io]") {
  const auto file = parse_graph("# Nodes: 99\n70 -3\n% note\n5 5\n9000000000 70\n", "out.name");
  CHECK(file.ids == std::vector<std::int64_t>{-3, 5, 70, 9'000'000'000});
  CHECK((file.source == ints{2, 1, 3} && file.destination == ints{0, 1, 2}));
  CHECK(entries_of_file("from,to,weight,day\n1, 2,3,x\n\"2\",4,.5,y\n,,,\n", "a.csv") ==
        "3, 1 2 3, 2 4 0.5");
  CHECK(entries_of_file("u,v,weight,length,city\n1,2,3,4,New York", "a.csv") == "2, 1 2 3");
  CHECK(entries_of_file("source node\ttarget node\tweight\n1\t2\t3", "a.tsv") == "2, 1 2 3");
  CHECK(entries_of_file("1;2;1.234\n2;3;0.5", "a.csv") == "3, 1 2 1.234, 2 3 0.5");
  CHECK(entries_of_file("% sym unweighted\n1 2", "out.a") == "2, 1 2 1");
  CHECK(entries_of_file("1.0e+00 2.0e+00 # note\n", "a.txt") == "2, 1 2 1");
  CHECK(parse_graph("18446744073709551615 1", "a.txt").id_of(1) == "18446744073709551615");
  CHECK(entries_of_file("# none\n", "a.txt") == "0");

  std::string many;
  for (int edge = 3000; edge > 0; --edge) many += std::to_string(edge * 1024) + " 0\n";
  const auto star = parse_graph(many, "a.txt");
  CHECK((star.vertices == 3001 && star.source[0] == 3000 && star.source[2999] == 1));
}

TEST_CASE("bad graph files are refused, and the line is named", "[io]") {
  const std::string real = matrix_market("coordinate real general\n");
  const std::vector<std::array<std::string, 3>> cases{
      {"a.mtx", "", "a.mtx, line 1: the banner %%MatrixMarket is missing"},
      {"a.mtx", matrix_market("array real general\n2 2\n0\n1\n0\n0\n"),
       "line 5: a zero in a dense"},
      {"a.mtx", matrix_market("array real general\n2 2\n0\n1\n1.000\n"), "ends after 3 of the 4"},
      {"a.mtx", matrix_market("array real general\n40000 40000\n0\n"), "may be truncated"},
      {"a.mtx", matrix_market("coordinate complex general\n"), "\"complex\""},
      {"a.mtx", matrix_market("coordinate integer general\n2 2 1\n1 2 .5"),
       "line 3: column 3 is \".5\", not a whole number"},
      {"a.mtx", real + "2 3 0\n", "line 2: a 2 x 3 matrix is not square"},
      {"a.mtx", real + "2 2 2\n1 2 3.000\n", "line 3: the file ends after 1 of the 2"},
      {"a.mtx", real + "2 2 1\n1 2", "line 3: expected 3 columns, but found 2"},
      {"a.mtx", real + "2 2 1\n1 2 3\n2 1 3", "line 4: there are more than the 1 entries"},
      {"a.mtx", real + "2 2 1\n0 2 3", "line 3: vertex 0 is outside 1 to 2"},
      {"a.mtx", real + "2 2 1\n1 2 NaN", "line 3: the weight is NaN"},
      {"a.mtx", real + "2 2 1\n1 2 1,500", "thousands separator"},
      {"a.mtx", real + "2 2 1\n1 2 3 4", "expected 3 columns, but found 4"},
      {"a.mtx", real + "2 2 999999999999\n1 2 3",
       "line 2: the header announces 999999999999 entries"},
      {"a.mtx", real + "2000000000 2000000000 1\n1 2 3", "hypersparse"},
      {"a.mtx", real + "3000000000 3000000000 0\n", "at most 2147483646"},
      {"a.gr", "a 1 2 3\n", "line 1: expected the line \"p sp"},
      {"a.gr", "p sp 2 1\na 1 3 1\n", "line 2: vertex 3 is outside"},
      {"a.gr", "p sp 2 2000000000\n", "may be truncated"},
      {"a.gr", std::string("\1\0\0\0", 4), "Galois"},
      {"a.graph", "2000000000 0\n\n", "may be truncated"},
      {"a.graph", "4 1\n2\n1", "line 3: the file ends before the last of its 4"},
      {"a.graph", "2 1\n\n2\n1\n", "line 4: there are more lines"},
      {"a.graph", "2 1\n2 2\n1\n", "list 3 neighbours"},
      {"a.graph", "2 1 2\n2\n1\n", "each 0 or 1"},
      {"a.gr", "p edge 2 1\na 1 2\n", "line 2: expected a line that starts with e"},
      {"a.txt", "1 2 3\n4 5", "line 2: expected 3 columns, but found 2"},
      {"a.txt", "1 2\n3 4\n3", "line 3: expected 2 columns"},
      {"a.txt", "1 2\n3 4\n2,3\n",
       "line 3: expected 2 columns, but found 1; if it has other delimiters"},
      {"a.txt", "\n", "is empty"},
      {"a.csv", "1,2\n#N/A,3", "line 2: column 1 is \"#N/A\""},
      {"a.csv", "from,to,weight\n1,2,#REF!\n2,3,#REF!", "line 2: column 3 is \"#REF!\""},
      {"a.csv", "from,to,weight\n1,2,0,5\n2,3,1,5",
       "the header has 3 columns, but the rows have 4"},
      {"a.csv", "id,parent,km\n1,2,3", "which columns are the vertices"},
      {"a.csv", "from,to,time\n1,2,3", "whether the column time is the weight"},
      {"a.csv", "from,to,km,minutes\n1,2,3,4", "whether the column km is the weight"},
      {"a.csv", "0,1,2\n5,6,1.5", "line 1: this could be data or the numbers of the columns"},
      {"a.csv", "# roads\n0,1,2\n5,6,7", "line 2: this could be data"},
      {"a.csv", "Roads,,\n0,1,2\n5,6,7", "line 2: this could be data"},
      {"a.csv", "0,1\n5,6", "--header or --no-header"},
      {"a.txt", "0 10 30 70\n10 0 20 60\n30 20 0 40\n70 60 40 0\n", "there are 4 columns"},
      {"a.txt", "0 10 30\n10 0 20\n30 20 0\n", "or a matrix of distances"},
      {"a.csv", ",a,b,c\na,0,1,3\nb,1,0,2\nc,3,2,0\n", "or a matrix of distances"},
      {"out.a", "% bip unweighted\n% 1 1 1\n1 1", "line 1: this is a bipartite"},
      {"out.a", "% asym dynamic\n1 2 +1 100\n1 2 -1 300", "line 1: this is a dynamic"},
      {"a.csv", "1;2;7\n2;3;1.234", "line 2: \"1.234\" could have a decimal mark or a thousands"},
      {"a.txt", "1.5 2", "as a 64-bit integer"},
      {"a.txt", "1 2\n2 3\n3 l4", "line 3: expected a vertex"},
      {"a.txt", "-1 18446744073709551615", "as a 64-bit integer"},
      {"a.csv", "ann,bob\nbob,NA", "line 2: expected a vertex"},
      {"a.csv", "left,right\nann,bob\nbob,eve", "line 1: this could be an edge or a header"},
      {"a.csv", "ann,bob,heavy\nbob,eve,2\neve,ann,3", "line 1: this could be an edge or a header"},
      {"a.csv", "from,to\nann,#bob\n#bob,eve", "line 3: this could be a comment or a row"},
      {"a.txt", "0 1 {'length': 2}", "not a dictionary with 'weight'"},
      {"a.txt", "0 1 {}\n1 2 {'weight': 2}", "line 2: this edge has attributes"},
      {"a.txt", "1 2 9007199254740993\n2 3 .5", "would be rounded"},
      {"a.txt", "1 2 9223372036854775808", "fits a signed 64-bit"},
      {"a.png", "", "cannot tell the format"}};
  for (const auto& [name, text, cause] : cases)
    CHECK_THROWS_WITH(parse_graph(text, name), mentions(cause));
  CHECK(parse_graph(real + "2000000000 2000000000 0", "a.mtx", {.allows_hypersparse = true})
            .vertices == 2'000'000'000);
  CHECK_THROWS_WITH(parse_graph(real + "2 2 0", "a", {io::graph_format::edge_list}),
                    mentions("Matrix Market"));
}

TEST_CASE("a weighted path reads the same as other tools write it", "[io]") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"a.txt", "%MatrixMarket matrix coordinate unsigned-integer general\n3 3 2\n1 2 7\n2 3 8\n"},
      {"a.col", "c note\np edge 3 2\nn 1 5\ne 1 2 7\ne 2 3 8\n"},
      {"a.edgelist",
       "1 2 {'weight': 7}\n2 3 {'a': (1, 2), 'b': \"it's, 'weight': 0\", 'weight': 8}"},
      {"a.csv",
       "1,2,{'weight': np.int64(7), 'c': 'red'}\n2,3,{'weight': np.int64(8), 'c': 'red'}\n"},
      {"a.csv", "Weight,from,to\n7,1,2\n8,2,3"},
      {"a.txt", " source target weight\n0 1 2 7\n1 2 3 8"},
      {"a.txt", "1 2 7\n2,3,8"},
      {"a.csv", ",0,1,2\n0,1,2,7\n1,2,3,8"},
      {"a.csv", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2,7\n\"2\",2,3,8"},
      {"a.csv", "id,src,dst,key,timestamp,,Weight\n0,1,2,0,99,,7\n1,2,3,0,99,,8"},
      {"a.csv", "Roads\n\na;b;km;note\n1;2;7,0;new\n2;3;8;\n"},
      {"a.txt", "# weight source target\n7 1 2\n8 2 3\n"},
      {"a.txt", "# my first graph\n1 2\t7 # note\n2\t3 8 %note\n"},
      {"a.TXT.gz", "1\t2\t7\n2\t3\t8\n"},
      {"out.a", "% asym positive\n% 2 3 3\n1 2 7 1000\n2 3 8 2000\n"},
  }));
  CAPTURE(text);
  CHECK(entries_of_file(text, name) == "3, 1 2 7, 2 3 8");
}

TEST_CASE("a dense Matrix Market file lists its entries by columns", "[io]") {
  const std::string general = matrix_market("array integer general\n2 2\n1\n0\n3\n4\n");
  CHECK(entries_of_file(general, "a", {.zeros = io::dense_zero::edge}) ==
        "2, 1 1 1, 2 1 0, 1 2 3, 2 2 4");
  CHECK(entries_of_file(general, "a", {.zeros = io::dense_zero::no_edge}) ==
        "2, 1 1 1, 1 2 3, 2 2 4");
  CHECK(entries_of_file(matrix_market("array real symmetric\n2 2\n0\n5\n0\n"), "a") ==
        "2, 1 1 0, 2 1 5, 2 2 0");
  CHECK(entries_of_file(matrix_market("array real skew-symmetric\n3 3\n1\n-2\n3\n"), "a") ==
        "3, 2 1 -1, 3 1 -2, 3 2 -3");
}

TEST_CASE("vertices may have names", "[io]") {
  for (const char* text :
       {"source,target\noak,elm\nelm,ash", "oak elm\nelm ash", "oak elm {}\nelm ash {}"})
    CHECK(entries_of_file(text, "a.txt") == "3, oak elm 1, elm ash 1");
  CHECK(parse_graph("New York\tSan Jose\t2\n\"a \"\"b\"\"\"\t7\t3", "a.tsv").names ==
        std::vector<std::string>{"7", "New York", "San Jose", "a \"b\""});
  CHECK(entries_of_file("node1 node2\nnode2 node3", "a.txt") == "3, node1 node2 1, node2 node3 1");
  CHECK(entries_of_file("007 7", "a", {io::graph_format::named_edge_list}) == "2, 007 7 1");
}

TEST_CASE("options settle a doubtful edge list", "[io]") {
  const auto read = [](const char* text, const io::table_options& options) {
    return entries_of_file(text, "a.txt", {.table = options});
  };
  CHECK(read("0,1,2\n5,6,7", {io::header_row::present}) == "2, 5 6 7");
  CHECK(read("0,1,2\n5,6,7", {io::header_row::absent}) == "4, 0 1 2, 5 6 7");
  CHECK(read("0 1 2\n5 6 2.5", {}) == "4, 0 1 2, 5 6 2.5");
  CHECK_THROWS_WITH(read("0 1 2\n5 6 0.5", {}), mentions("--no-header"));
  CHECK(read("0 1 2\n5 6 7", {}) == "4, 0 1 2, 5 6 7");
  CHECK(read("1 2 3 New York\n2 1 4 Rome", {.columns = {"1", "2", "3"}}) == "2, 1 2 3, 2 1 4");
  CHECK(read("from,to,time\n1,2,3", {.columns = {"from", "to"}}) == "2, 1 2 1");
  CHECK(read("1 2 {'length': 3}", {.columns = {"1", "2", "length"}}) == "2, 1 2 3");
  CHECK(read("1,2\t3", {.delimiters = ", "}) == "2, 1 2 3");
  CHECK(entries_of_file("0 5\n5 0", "a", {io::graph_format::edge_list}) == "2, 0 5 1, 5 0 1");
  CHECK(spelled_out(parse_graph("w,u,v,note\n1,2,3,x", "a.csv").columns) ==
        "vertices u v, weight w, unread note");
}

TEST_CASE("a large file's upper triangle has each edge once, at its lightest", "[io]") {
  // The last row turns the weights into reals after all others have been read as integers.
  std::string text = "0 4999 1\n";
  std::map<std::pair<int, int>, double> lightest{{{0, 4999}, 0.5}};
  std::mt19937 random(1);
  for (int entry = 0; entry < 150'000; ++entry) {
    const int u = entry % 5000, v = static_cast<int>(random() % (entry % 3 == 0 ? 4 : 5000));
    const double weight = static_cast<double>(random() % 100 + 1);
    text += concat(u, ' ', v, ' ', weight, '\n');
    if (u == v) continue;
    double& known = lightest.try_emplace(std::minmax(u, v), weight).first->second;
    known = std::min(known, weight);
  }
  io::graph_file file = parse_graph(text + "4999 0 0.5\n", "a.txt");
  const io::upper_triangle edges(file);
  std::vector<std::pair<const std::pair<int, int>, double>> found;
  for (std::size_t row = 0; row < 5000; ++row) {
    for (auto at = static_cast<std::size_t>(edges.first_edge.at(row));
         std::cmp_less(at, edges.first_edge.at(row + 1)); ++at) {
      found.push_back({{row, edges.destination.at(at)}, std::get<1>(edges.weights).at(at)});
    }
  }
  CHECK(std::ranges::equal(found, lightest));
  CHECK(edges.destination.size() == found.size());
}

TEST_CASE("an ensemble has a labelling in each row", "[io]") {
  const std::vector<std::int64_t> labels{0, 0, 1, -1, 5, 5, 7, 7};
  for (const char* text :
       {"0 0 1 -1\n5 5 7 7", "Two runs,,,\n0,0,1,-1\n5,5,7,7", ",0,1,2,3\n0,0,0,1,-1\n1,5,5,7,7\n"})
    CHECK(io::parse_ensemble(text, "runs").labels == labels);
  for (const std::string header : {"0,1,2,3\n", "a,b,c,d\n"}) {
    const std::string text = header + "0,0,1,-1\n5,5,7,7";
    CHECK_THROWS_WITH(io::parse_ensemble(text, "runs"), mentions("--header"));
    CHECK(io::parse_ensemble(text, "runs", {io::header_row::present}).labels == labels);
  }
  CHECK_THROWS_WITH(io::parse_ensemble("1 2 3\n1 2", "runs"), mentions("line 2: expected 3"));
  CHECK_THROWS_WITH(io::require_pairs_fit({1, 70'000, std::vector<std::int64_t>(70'000)}),
                    mentions("2449965000 pairs"));
  CHECK_NOTHROW(io::require_pairs_fit({1, 70'000, std::vector<std::int64_t>(70'000, -1)}));
}
