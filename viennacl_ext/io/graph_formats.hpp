#pragma once

#include <span>

#include "viennacl_ext/io/columns.hpp"
#include "viennacl_ext/io/graph_file.hpp"

/// The parser of each graph format, and what they share.
namespace viennacl::ext::io {

/// The first that is not blank, where a format would have its banner.
std::string_view first_line_in(std::string_view bytes);
bool has_matrix_market_banner(std::string_view bytes);

graph_file parse_matrix_market(std::string_view text, const std::string& name,
                               const graph_reading& options);
graph_file parse_dimacs(std::string_view text, const std::string& name,
                        const graph_reading& options);
graph_file parse_metis(std::string_view text, const std::string& name);
graph_file parse_edge_list(std::string_view bytes, const std::string& name,
                           const graph_reading& options);

// These give the graph its vertices, in ascending order, and its edges, from two ends for each.

void number_vertices(std::span<const std::int64_t> ends, graph_file& graph);
void number_vertices(std::span<const std::uint32_t> ends, std::vector<std::string> names,
                     graph_file& graph);

// These take a cell of the current row, or fail with a message that calls it `what`.

std::string_view cell_in(const row_scanner& row, std::size_t cell, std::string_view what);
std::size_t count_in(const row_scanner& row, std::size_t cell, std::string_view what);
/// Gives it in lower case.
std::string keyword_in(const row_scanner& row, std::size_t cell, std::string_view what,
                       std::initializer_list<std::string_view> known);
void require_row_end(const row_scanner& row, std::size_t cells);

/// What the header in the current row announces.
struct announcement {
  /// Fails if the rest of the file is too short for it, at `least_bytes` an entry.
  void check(const row_scanner& header, std::size_t least_bytes, bool allows_hypersparse) const;
  void require_all_entries(const column_data& rows) const;
  /// From rows whose first group is two vertices, counted from 1, and whose second is any weight.
  graph_file graph_of(column_data& rows, bool has_weights) const;

  std::size_t vertices = 0, entries = 0;
};

/// Moves the weights into the graph, whose edges are the rows. Null stands for ones. A loop is no
/// edge, so it alone may weigh NaN.
void take_weights(const column_data& rows, group_values* weights, graph_file& graph);

}  // namespace viennacl::ext::io
