#include <algorithm>

#include "viennacl_ext/io/graph_formats.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

/// The entries of an array file, which lists them column by column: all of them, or else those from
/// `below_diagonal` rows under the diagonal down.
graph_file dense_graph(const row_scanner& header, std::size_t side, cell_kind kind,
                       std::optional<std::size_t> below_diagonal, const graph_reading& options) {
  announcement{.vertices = side}.check(header, 2, true);
  const announcement sizes{
      side, below_diagonal ? side * (side + 1) / 2 - *below_diagonal * side : side * side};
  sizes.check(header, 2, true);
  column_data rows = read_columns({header, 1}, {{{kind, {0}}}});
  sizes.require_all_entries(rows);

  graph_file graph{.vertices = side};
  for (std::size_t column = 0; column < side; ++column) {
    for (std::size_t row = below_diagonal ? column + *below_diagonal : 0; row < side; ++row) {
      graph.source.push_back(static_cast<std::int32_t>(row));
      graph.destination.push_back(static_cast<std::int32_t>(column));
    }
  }
  take_weights(rows, &rows.groups.front(), graph);
  if (options.zeros == dense_zero::edge) return graph;

  const auto drop_zeros = [&](auto& weights) {
    std::size_t kept = 0;
    for (std::size_t entry = 0; entry < weights.size(); ++entry) {
      if (weights[entry] == 0 && graph.source[entry] != graph.destination[entry]) {
        if (options.zeros) continue;
        rows.fail(entry,
                  "a zero in a dense matrix could be an edge of that weight or no edge; say which, "
                  "with --zeros edge or --zeros no-edge");
      }
      graph.source[kept] = graph.source[entry];
      graph.destination[kept] = graph.destination[entry];
      weights[kept++] = weights[entry];
    }
    graph.source.resize(kept);
    graph.destination.resize(kept);
    weights.resize(kept);
  };
  std::visit(drop_zeros, graph.weights);
  return graph;
}

graph_file sparse_graph(const row_scanner& header, std::size_t side, std::optional<cell_kind> kind,
                        const graph_reading& options) {
  const announcement sizes{side, count_in(header, 2, "the number of entries")};
  sizes.check(header, 4, options.allows_hypersparse);
  column_request request{{{cell_kind::whole, {0, 1}}}};
  if (kind) request.groups.push_back({*kind, {2}});
  column_data rows = read_columns({header, kind ? 3U : 2U}, request);
  return sizes.graph_of(rows, kind.has_value());
}

}  // namespace

bool has_matrix_market_banner(std::string_view bytes) {
  const std::string start = runtime::lower_case(first_line_in(bytes).substr(0, 14));
  return start == "%%matrixmarket" || start.starts_with("%matrixmarket");
}

graph_file parse_matrix_market(std::string_view text, const std::string& name,
                               const graph_reading& options) {
  row_scanner banner(text, name, {" ", ""});
  banner.next_row();
  keyword_in(banner, 0, "the banner %%MatrixMarket", {"%%matrixmarket", "%matrixmarket"});
  keyword_in(banner, 1, "\"matrix\"", {"matrix"});
  const bool is_dense =
      keyword_in(banner, 2, "coordinate or array", {"coordinate", "array"}) == "array";
  const std::string values =
      keyword_in(banner, 3, "real, integer, unsigned-integer or pattern",
                 {"real", "double", "integer", "unsigned-integer", is_dense ? "real" : "pattern"});
  const std::string symmetry = keyword_in(banner, 4, "general, symmetric or skew-symmetric",
                                          {"general", "symmetric", "skew-symmetric"});
  const bool is_skew = symmetry == "skew-symmetric";

  row_scanner header(banner.unread(), name, {" ", "%"}, banner.line() + 1);
  if (!header.next_row()) banner.fail("the file ends before the line with its sizes");
  const std::size_t rows = count_in(header, 0, "the number of rows");
  const std::size_t columns = count_in(header, 1, "the number of columns");
  require_row_end(header, is_dense ? 2 : 3);
  if (rows != columns) header.fail(concat("a ", rows, " x ", columns, " matrix is not square"));

  const cell_kind kind = values.ends_with("integer") ? cell_kind::whole : cell_kind::real;
  std::optional<std::size_t> below_diagonal;
  if (symmetry != "general") below_diagonal = is_skew ? 1 : 0;
  graph_file graph =
      is_dense ? dense_graph(header, rows, kind, below_diagonal, options)
               : sparse_graph(header, rows,
                              values == "pattern" ? std::nullopt : std::optional(kind), options);

  // The mirror image has the other sign, and the lighter of the two is the edge.
  const auto take_lighter = [](auto& all) {
    for (auto& weight : all) weight = weight > 0 ? -weight : weight;
  };
  if (is_skew) std::visit(take_lighter, graph.weights);
  return graph;
}

}  // namespace viennacl::ext::io
