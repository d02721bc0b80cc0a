#include <algorithm>
#include <cmath>

#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/io/numbers.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

struct metis_line_layout {
  std::size_t vertex_cells = 0;  ///< a size and weights, which are skipped
  bool has_edge_weights = false;
};

metis_line_layout read_line_layout(const row_scanner& header) {
  const std::string_view given = header.cells().size() > 2 ? header.cells()[2] : "0";
  if (given.size() > 3 || given.find_first_not_of("01") != std::string_view::npos) {
    header.fail("expected a fmt of up to three digits, each 0 or 1, but found " +
                shown_cell(given));
  }
  const std::string format = std::string(3 - given.size(), '0').append(given);
  const std::size_t vertex_weights = header.cells().size() > 3 ? count_in(header, 3, "ncon") : 0;
  require_row_end(header, 4);
  return {(format[0] == '1' ? 1 : 0) +
              (format[1] == '1' ? std::max<std::size_t>(vertex_weights, 1) : 0),
          format[2] == '1'};
}

/// The format has integer weights, but some writers give reals. One of them makes all reals.
void append_metis_weight(const row_scanner& row, std::size_t cell, graph_file& graph) {
  const std::string_view text = cell_in(row, cell, "a weight");
  const auto exactly = [&](std::int64_t integer) {
    if (static_cast<long double>(integer) != static_cast<double>(integer))
      row.fail(concat(integer, " would be rounded, as others are not integers"));
    return static_cast<double>(integer);
  };
  auto* integers = std::get_if<0>(&graph.weights);
  const auto integer = number_from<std::int64_t>(text);
  if (integers && integer) return integers->push_back(*integer);
  const double real = integer ? exactly(*integer) : number_from<double>(text).value_or(NAN);
  if (std::isnan(real) || (!integer && text.find_first_not_of("+-0123456789") == text.npos))
    row.fail("expected a weight, but found " + shown_cell(text));
  if (integers) {
    std::vector<double> reals(integers->size());
    std::ranges::transform(*integers, reals.begin(), exactly);
    graph.weights = std::move(reals);
  }
  std::get<1>(graph.weights).push_back(real);
}

void append_neighbours(const row_scanner& row, std::size_t vertex, const metis_line_layout& layout,
                       graph_file& graph) {
  for (std::size_t cell = 0; cell < layout.vertex_cells; ++cell) {
    if (!whole_number_in(cell_in(row, cell, "a vertex's size or weight")))
      row.fail("expected a vertex's size or weight, but found " + shown_cell(row.cells()[cell]));
  }
  for (std::size_t cell = layout.vertex_cells; cell < row.cells().size(); ++cell) {
    const std::size_t id = count_in(row, cell, "a vertex");
    if (id < 1 || id > graph.vertices)
      row.fail(concat("vertex ", id, " is outside 1 to ", graph.vertices));
    graph.source.push_back(static_cast<std::int32_t>(vertex));
    graph.destination.push_back(static_cast<std::int32_t>(id - 1));
    if (layout.has_edge_weights) append_metis_weight(row, ++cell, graph);
  }
}

}  // namespace

graph_file parse_metis(std::string_view text, const std::string& name) {
  row_scanner rows(text, name, {" ", "%"});
  rows.next_row();
  const std::size_t vertices = count_in(rows, 0, "the number of vertices");
  const std::size_t edges = count_in(rows, 1, "the number of edges");
  const metis_line_layout layout = read_line_layout(rows);
  if (vertices > rows.unread().size() + 1) {
    rows.fail(concat("the header announces ", vertices, " vertices, but only ",
                     rows.unread().size(), " bytes follow it; the file may be truncated"));
  }
  announcement{vertices, 2 * edges}.check(rows, 2, true);

  graph_file graph{.vertices = vertices};
  graph.source.reserve(2 * edges);
  graph.destination.reserve(2 * edges);
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    // What follows the last line ending is an empty line too.
    const bool may_be_empty =
        vertex + 1 == vertices && text.find_last_of("\r\n") == text.size() - 1;
    if (!rows.next_row_or_blank() && !may_be_empty)
      rows.fail(concat("the file ends before the last of its ", vertices, " vertices"));
    append_neighbours(rows, vertex, layout, graph);
  }
  if (rows.next_row()) {
    rows.fail(concat("there are more lines than the ", vertices,
                     " vertices; an empty line is an isolated vertex"));
  }
  if (graph.source.size() != 2 * edges) {
    rows.fail(concat("the lines list ", graph.source.size(), " neighbours, but the header's ",
                     edges, " edges make ", 2 * edges));
  }
  if (!layout.has_edge_weights) take_weights({}, nullptr, graph);
  return graph;
}

}  // namespace viennacl::ext::io
