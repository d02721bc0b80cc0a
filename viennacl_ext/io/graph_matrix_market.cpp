#include <algorithm>
#include <initializer_list>

#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

std::string banner_word(graph_scanner& lines, std::string_view wanted,
                        std::initializer_list<std::string_view> known) {
  std::string word = runtime::lower_case(lines.field(wanted));
  if (word == "array" || word == "complex" || word == "hermitian") {
    lines.fail(runtime::concat("a Matrix Market file of the kind \"", word, "\" is not a graph"));
  }
  if (std::ranges::count(known, word) == 0) lines.refuse(word, wanted);
  return word;
}

}  // namespace

graph_file parse_matrix_market(std::string_view text, const std::string& name,
                               const graph_reading& options) {
  graph_scanner lines(text, name, "%");
  while (lines.next_raw_line() && !lines.has_field()) continue;
  banner_word(lines, "the banner %%MatrixMarket", {"%%matrixmarket", "%matrixmarket"});
  banner_word(lines, "\"matrix\"", {"matrix"});
  banner_word(lines, "\"coordinate\"", {"coordinate"});
  const std::string values =
      banner_word(lines, "real, integer or pattern", {"real", "double", "integer", "pattern"});
  const std::string symmetry = banner_word(lines, "general, symmetric or skew-symmetric",
                                           {"general", "symmetric", "skew-symmetric"});

  if (!lines.next_line()) lines.fail("the file ends before the line with its sizes");
  const std::size_t rows = lines.count("the number of rows");
  const std::size_t columns = lines.count("the number of columns");
  const std::size_t entries = lines.count("the number of entries");
  lines.require_line_end();
  if (rows != columns) {
    lines.fail(runtime::concat("a ", rows, " x ", columns, " matrix is not square"));
  }

  graph_file graph = announced_graph(lines, rows, entries, 4, options.allows_hypersparse);
  const bool is_pattern = values == "pattern", is_integer = values == "integer";
  weight_list weights(entries, !is_pattern && !is_integer);
  while (lines.next_line()) {
    const bool is_loop = read_ends(lines, entries, graph);
    if (is_pattern) {
      weights.add_one();
    } else {
      weights.read(lines, is_loop);
    }
    if (is_integer && weights.are_reals())
      lines.fail("the banner says integer, but this weight is not");
    lines.require_line_end();
  }
  require_all_entries(lines, entries, graph);
  graph.weights = weights.take();

  // The mirror image has the other sign, and the lighter of the two is the edge.
  const auto take_lighter = [](auto& all) {
    for (auto& weight : all) weight = weight > 0 ? -weight : weight;
  };
  if (symmetry == "skew-symmetric") std::visit(take_lighter, graph.weights);
  return graph;
}

}  // namespace viennacl::ext::io
