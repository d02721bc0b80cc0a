#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

graph_file parse_dimacs(std::string_view text, const std::string& name,
                        const graph_reading& options) {
  graph_scanner lines(text, name, "cC");
  const auto expect = [&](std::string_view word, std::string_view line) {
    const std::string_view found = lines.field(line);
    if (found != word && runtime::lower_case(found) != word) lines.refuse(found, line);
  };
  lines.next_line();
  for (const char* word : {"p", "sp"}) expect(word, "the line \"p sp VERTICES ARCS\"");
  const std::size_t vertices = lines.count("the number of vertices");
  const std::size_t arcs = lines.count("the number of arcs");
  lines.require_line_end();

  graph_file graph = announced_graph(lines, vertices, arcs, 8, options.allows_hypersparse);
  weight_list weights(arcs);
  while (lines.next_line()) {
    expect("a", "a line \"a FROM TO WEIGHT\"");
    weights.read(lines, read_ends(lines, arcs, graph));
    lines.require_line_end();
  }
  require_all_entries(lines, arcs, graph);
  graph.weights = weights.take();
  return graph;
}

}  // namespace viennacl::ext::io
