#include "viennacl_ext/io/graph_formats.hpp"

#include <algorithm>
#include <cmath>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/io/huge_pages.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/parallel.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

[[noreturn]] void refuse_cell(const row_scanner& row, std::size_t cell, std::string_view wanted) {
  row.fail(concat("expected ", wanted, ", but found ", shown_cell(row.cells()[cell])));
}

}  // namespace

std::string_view first_line_in(std::string_view bytes) {
  bytes.remove_prefix(std::min(bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n"), bytes.size()));
  constexpr std::size_t longest = 256;
  return bytes.substr(0, bytes.substr(0, longest).find_first_of("\r\n")).substr(0, longest);
}

std::string_view cell_in(const row_scanner& row, std::size_t cell, std::string_view what) {
  if (cell >= row.cells().size()) row.fail(concat(what, " is missing"));
  return row.cells()[cell];
}

std::size_t count_in(const row_scanner& row, std::size_t cell, std::string_view what) {
  const std::string_view text = cell_in(row, cell, what);
  const std::int64_t count = whole_number_in(text).value_or(-1);
  if (count < 0 || could_be_grouped(text)) refuse_cell(row, cell, what);
  return static_cast<std::size_t>(count);
}

std::string keyword_in(const row_scanner& row, std::size_t cell, std::string_view what,
                       std::initializer_list<std::string_view> known) {
  std::string word = runtime::lower_case(cell_in(row, cell, what));
  if (std::ranges::count(known, word) == 0) refuse_cell(row, cell, what);
  return word;
}

void require_row_end(const row_scanner& row, std::size_t cells) {
  if (row.cells().size() > cells) refuse_cell(row, cells, "the end of the line");
}

void announcement::check(const row_scanner& header, std::size_t least_bytes,
                         bool allows_hypersparse) const {
  if (const std::size_t left = header.unread().size(); entries > (left + 1) / least_bytes) {
    header.fail(concat("the header announces ", entries, " entries, but only ", left,
                       " bytes follow it; the file may be truncated"));
  }
  if (std::max(vertices, entries) > graphs::largest_size) {
    header.fail(concat("a graph has at most ", graphs::largest_size, " vertices and entries, not ",
                       std::max(vertices, entries)));
  }
  if (!allows_hypersparse && vertices > 2 * entries + (1 << 24)) {
    header.fail(concat("the header announces ", vertices, " vertices for only ", entries,
                       " entries; if that is meant, allow it with --hypersparse"));
  }
}

void announcement::require_all_entries(const column_data& rows) const {
  const std::string announced = concat(entries, " entries that the header announces");
  if (rows.rows > entries) rows.fail(entries, "there are more than the " + announced);
  if (rows.rows == entries) return;
  throw file_error(rows.file, rows.rows == 0 ? 0 : rows.line_of(rows.rows - 1),
                   concat("the file ends after ", rows.rows, " of the ", announced));
}

graph_file announcement::graph_of(column_data& rows, bool has_weights) const {
  require_all_entries(rows);
  graph_file graph{.vertices = vertices};
  resize_on_huge_pages(graph.source, entries);
  resize_on_huge_pages(graph.destination, entries);
  const auto vertex_at = [&](std::size_t end) {
    const std::int64_t id = rows.groups[0].integers[end];
    if (id < 1 || static_cast<std::size_t>(id) > vertices)
      rows.fail(end / 2, concat("vertex ", id, " is outside 1 to ", vertices));
    return static_cast<std::int32_t>(id - 1);
  };
  for_ranges_in_parallel(entries, [&](std::size_t begin, std::size_t end) {
    for (std::size_t entry = begin; entry < end; ++entry) {
      graph.source[entry] = vertex_at(2 * entry);
      graph.destination[entry] = vertex_at(2 * entry + 1);
    }
  });
  take_weights(rows, has_weights ? &rows.groups[1] : nullptr, graph);
  return graph;
}

void take_weights(const column_data& rows, group_values* weights, graph_file& graph) {
  if (!weights) {
    graph.weights = std::vector<std::int64_t>(graph.source.size(), 1);
    return;
  }
  if (weights->reals.empty()) {
    graph.weights = std::move(weights->integers);
    return;
  }
  for (std::size_t entry = 0; entry < weights->reals.size(); ++entry) {
    if (std::isnan(weights->reals[entry]) && graph.source[entry] != graph.destination[entry])
      rows.fail(entry, "the weight is NaN");
  }
  graph.weights = std::move(weights->reals);
}

}  // namespace viennacl::ext::io
