#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

struct metis_line_layout {
  std::size_t vertex_fields = 0;  ///< a size and weights, which are skipped
  bool has_edge_weights = false;
};

metis_line_layout read_line_layout(graph_scanner& lines) {
  const std::string_view given = lines.has_field() ? lines.field("fmt") : "0";
  if (given.size() > 3 || given.find_first_not_of("01") != std::string_view::npos) {
    lines.refuse(given, "a fmt of up to three digits, each 0 or 1");
  }
  const std::string format = std::string(3 - given.size(), '0').append(given);
  const std::size_t vertex_weights = lines.has_field() ? lines.count("ncon") : 0;
  lines.require_line_end();
  return {(format[0] == '1' ? 1 : 0) +
              (format[1] == '1' ? std::max<std::size_t>(vertex_weights, 1) : 0),
          format[2] == '1'};
}

}  // namespace

graph_file parse_metis(std::string_view text, const std::string& name) {
  using runtime::concat;
  graph_scanner lines(text, name, "%");
  lines.next_line();
  const std::size_t vertices = lines.count("the number of vertices");
  const std::size_t edges = lines.count("the number of edges");
  const metis_line_layout layout = read_line_layout(lines);
  if (vertices > lines.bytes_left() + 1) {
    lines.fail(concat("the header announces ", vertices, " vertices, but only ", lines.bytes_left(),
                      " bytes follow it; the file may be truncated"));
  }

  graph_file graph = announced_graph(lines, vertices, 2 * edges, 2, true);
  weight_list weights(2 * edges);
  for (std::int32_t vertex = 0; static_cast<std::size_t>(vertex) < vertices; ++vertex) {
    if (!lines.next_line_or_blank()) {
      lines.fail(concat("the file ends before the last of its ", vertices, " vertices"));
    }
    for (std::size_t n = 0; n < layout.vertex_fields; ++n)
      lines.integer("a vertex's size or weight");
    while (lines.has_field()) {
      graph.source.push_back(vertex);
      graph.destination.push_back(lines.vertex(vertices));
      if (layout.has_edge_weights) {
        weights.read(lines, graph.destination.back() == vertex);
      } else {
        weights.add_one();
      }
    }
  }
  if (lines.next_line()) {
    lines.fail(concat("there are more lines than the ", vertices,
                      " vertices; an empty line is an isolated vertex"));
  }
  if (graph.source.size() != 2 * edges) {
    lines.fail(concat("the lines list ", graph.source.size(), " neighbours, but the header's ",
                      edges, " edges make ", 2 * edges));
  }
  graph.weights = weights.take();
  return graph;
}

}  // namespace viennacl::ext::io
