#include "viennacl_ext/io/graph_writer.hpp"

#include <algorithm>

#include "viennacl_ext/graph/read_backs.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/text_output.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

file_contents matrix_market_file(const graphs::adjacency& graph,
                                 std::span<const std::string> names) {
  const std::size_t entries = graph.entries();
  const bool is_symmetric = graph.order == graphs::entry_order::canonical;
  std::string head = concat("%%MatrixMarket matrix coordinate ",
                            is_floating(graph.weight.view.type) ? "real" : "integer",
                            is_symmetric ? " symmetric\n" : " general\n");
  for (std::size_t vertex = 0; vertex < names.size(); ++vertex) {
    std::string name = text_cell(names[vertex], ' ');
    std::ranges::replace_if(
        name, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    head += concat("% vertex ", vertex + 1, ' ', name, '\n');
  }
  head += concat(graph.vertices(), ' ', graph.vertices(), ' ', is_symmetric ? entries / 2 : entries,
                 '\n');
  return [head = std::move(head), is_symmetric, rows = graphs::read_indices(graph.source, entries),
          columns = graphs::read_indices(graph.destination, entries),
          weights = graphs::read_numbers(graph.context(), graph.weight.view, 0, entries)](
             const byte_sink& write) {
    write(head);
    write_rows(write, rows.size(), 3, [&](std::size_t entry, std::string& text) {
      if (is_symmetric && rows[entry] < columns[entry]) return;
      append_number(text, rows[entry] + 1, ' ');
      append_number(text, columns[entry] + 1, ' ');
      text.append(exact_text(weights[entry])).push_back('\n');
    });
  };
}

}  // namespace viennacl::ext::io
