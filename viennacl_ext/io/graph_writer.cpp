#include "viennacl_ext/io/graph_writer.hpp"

#include <cmath>
#include <cstdint>

#include "viennacl_ext/graph/read_backs.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

std::string weight_text(long double weight) {
  if (weight != std::floor(weight) || weight < -0x1p63L || weight >= 0x1p64L) {
    return concat(static_cast<double>(weight));
  }
  return weight < 0 ? concat(static_cast<std::int64_t>(weight))
                    : concat(static_cast<std::uint64_t>(weight));
}

std::string matrix_market_text(const graphs::adjacency& graph) {
  const std::size_t entries = graph.entries();
  const bool is_symmetric = graph.order == graphs::entry_order::canonical;
  std::string text = concat("%%MatrixMarket matrix coordinate ",
                            is_floating(graph.weight.view.type) ? "real" : "integer",
                            is_symmetric ? " symmetric\n" : " general\n", graph.vertices(), ' ',
                            graph.vertices(), ' ', is_symmetric ? entries / 2 : entries, '\n');
  const auto rows = graphs::read_indices(graph.source, entries);
  const auto columns = graphs::read_indices(graph.destination, entries);
  const auto weights = graphs::read_numbers(graph.context(), graph.weight.view, 0, entries);
  for (std::size_t entry = 0; entry < entries; ++entry) {
    if (is_symmetric && rows[entry] < columns[entry]) continue;
    text +=
        concat(rows[entry] + 1, ' ', columns[entry] + 1, ' ', weight_text(weights[entry]), '\n');
  }
  return text;
}

}  // namespace viennacl::ext::io
