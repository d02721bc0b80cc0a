#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/io/numbers.hpp"

namespace viennacl::ext::io {

graph_file parse_dimacs(std::string_view text, const std::string& name,
                        const graph_reading& options) {
  row_scanner rows(text, name, {" ", "cC"});
  rows.next_row();
  const std::string_view problem = "the line \"p sp VERTICES ARCS\" or \"p edge VERTICES EDGES\"";
  keyword_in(rows, 0, problem, {"p"});
  const bool has_arcs = keyword_in(rows, 1, problem, {"sp", "edge", "edges", "col"}) == "sp";
  const announcement sizes{count_in(rows, 2, "the number of vertices"),
                           count_in(rows, 3, "the number of edges")};
  require_row_end(rows, 4);
  sizes.check(rows, has_arcs ? 8 : 6, options.allows_hypersparse);

  // Among edges, a line "n VERTEX VALUE" describes a vertex.
  const row_scanner body(rows.unread(), name, {" ", has_arcs ? "cC" : "cCnN"}, rows.line() + 1);
  row_scanner first = body;
  const bool has_weights = has_arcs || (first.next_row() && first.cells().size() > 3);
  column_request request{{{cell_kind::whole, {1, 2}}}};
  if (has_weights) request.groups.push_back({cell_kind::whole_or_real, {3}});
  request.groups.push_back({cell_kind::word, {0}});
  column_data edges = read_columns({body, has_weights ? 4U : 3U}, request);

  const std::string_view wanted = has_arcs ? "a" : "e";
  const group_values& kinds = edges.groups.back();
  for (const std::string& kind : kinds.words) {
    if (runtime::lower_case(kind) == wanted) continue;
    edges.fail(kinds.first_cell_with(kind),
               runtime::concat("expected a line that starts with ", wanted, ", but found ",
                               shown_cell(kind)));
  }
  return sizes.graph_of(edges, has_weights);
}

}  // namespace viennacl::ext::io
