#include <algorithm>
#include <utility>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/graph_edge_columns.hpp"
#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/python_dictionary.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

/// Whether the first line is KONECT's, as "% sym unweighted" is. Fails for its graphs that a list
/// of edges does not describe.
bool check_konect_banner(std::string_view bytes, const std::string& name) {
  const std::string_view top = first_line_in(bytes);
  if (!top.starts_with('%')) return false;
  const std::vector<std::string> words = words_of(top);
  const std::string_view kind = words.empty() ? std::string_view() : words.front();
  if (kind == "bip") {
    throw file_error(
        name, 1,
        "this is a bipartite KONECT graph, whose two sides use the same ids; give the second "
        "column ids of its own, and remove this line");
  }
  if (kind != "sym" && kind != "asym") return false;
  if (std::ranges::count(words, "dynamic") > 0) {
    throw file_error(
        name, 1,
        "this is a dynamic KONECT graph, whose rows add and remove edges over time; save the edges "
        "of one moment as a file of their own");
  }
  return true;
}

/// Ids may be negative or reach 2^64, but not both in one file.
bool number_unsigned_ids(const group_values& ends, graph_file& graph) {
  std::vector<std::int64_t> ids;
  for (const std::string& word : ends.words) {
    const auto id = number_from<std::uint64_t>(word);
    if (!id) return false;
    ids.push_back(static_cast<std::int64_t>(*id));
  }
  std::vector<std::int64_t> each_end(ends.codes.size());
  std::ranges::transform(ends.codes, each_end.begin(), [&](std::size_t code) { return ids[code]; });
  graph.ids_are_unsigned = true;
  number_vertices(each_end, graph);
  return true;
}

/// A slip among numbers must not turn them all into names.
void check_are_names(const column_data& rows) {
  const group_values& ends = rows.groups[0];
  const auto looks_numeric = [](std::string_view word) {
    return number_in(word.substr(0, word.find_first_of(" \t,;"))).has_value();
  };
  const auto numeric = std::ranges::count_if(ends.words, looks_numeric);
  const auto odd = 2 * numeric >= std::ssize(ends.words)
                       ? std::ranges::find_if(ends.words, std::not_fn(whole_number_in))
                       : std::ranges::find_if(ends.words, marks_missing_value);
  if (odd == ends.words.end()) return;
  rows.fail(ends.first_cell_with(*odd) / 2,
            concat("expected a vertex, as a 64-bit integer or among other names, but found ",
                   shown_cell(*odd), "; if it is a name, say so with --format named-edges"));
}

/// Among names, a header and an edge look alike, but only a vertex comes again.
void check_first_row(const table& file, const column_list& columns, const group_values& ends) {
  const auto is_vertex = [&](std::size_t column) {
    return std::ranges::count(ends.words, file.name_of(column)) > 0;
  };
  bool is_doubtful = !file.header_is_comment() && std::ranges::any_of(columns, is_vertex);
  if (!file.has_header() && ends.codes.size() > 2) {
    const auto is_value = [](std::string_view cell) {
      return is_number(cell) || is_dictionary(cell);
    };
    const std::span codes(ends.codes);
    is_doubtful = std::ranges::none_of(file.first_row(), is_value) &&
                  std::ranges::find_first_of(codes.subspan(2), codes.first(2)) == codes.end();
  }
  if (is_doubtful)
    file.fail("this could be an edge or a header; say which, with --header or --no-header");
}

/// Two or three rows of a symmetric matrix are a valid edge list too.
void check_is_not_a_matrix(const table& file, const column_data& rows) {
  const std::size_t side = file.data_columns().size();
  const std::vector<std::int64_t>& ends = rows.groups[0].integers;
  if (rows.rows != side || side > 3 || ends.empty()) return;
  const std::vector<double> cells =
      std::ranges::all_of(file.data_columns(),
                          [&](auto column) { return file.holds_numbers(column); })
          ? file.read(
                    {.groups = {{cell_kind::real, file.data_columns()}}, .skips_incomplete = true})
                .groups[0]
                .reals
          : std::vector<double>();
  if (cells.size() != side * side) return;
  for (std::size_t row = 0; row < side; ++row) {
    if (cells[row * side + row] != 0) return;
    for (std::size_t column = 0; column < row; ++column) {
      if (cells[row * side + column] != cells[column * side + row]) return;
    }
  }
  file.fail(
      "this could be a list of edges or a matrix of distances; give --format edges, or save the "
      "matrix as Matrix Market");
}

/// NetworkX writes each edge's attributes as a dictionary, of which --columns may name one.
std::string take_attribute_name(std::string_view bytes, const std::string& name,
                                table_options& options) {
  std::vector<std::string>& columns = options.columns;
  if (columns.size() != 3 || is_number(columns[2])) return "weight";
  const table file(bytes, name, {header_row::absent, {}, options.delimiters});
  return file.holds_dictionaries(2) ? std::exchange(columns[2], "3") : "weight";
}

void check_have_no_attributes(const column_data& rows) {
  const group_values& dictionaries = rows.groups[1];
  if (dictionaries.words.size() < 2) return;
  rows.fail(dictionaries.first_cell_with(dictionaries.words[1]),
            "this edge has attributes, but the first has none; give all a weight, or read none "
            "with --columns 1,2");
}

}  // namespace

graph_file parse_edge_list(std::string_view bytes, const std::string& name,
                           const graph_reading& options) {
  if (has_matrix_market_banner(bytes))
    throw file_error(name, 1, "this is a Matrix Market file, not an edge list");
  const bool is_konect = check_konect_banner(bytes, name);
  table_options settled = options.table;
  if (is_konect) settled.header = header_row::absent;
  const std::string attribute = take_attribute_name(bytes, name, settled);
  const table file(bytes, name, settled, {names_an_edge_column, true});
  if (file.width() == 0) {
    // A comment may stand for a graph without edges, but a failed export leaves nothing at all.
    if (is_npy(bytes) || bytes.find_first_of("#%") != std::string_view::npos) return {};
    throw file_error(name + " is empty");
  }

  auto [ends, weight] = choose_edge_columns(file, is_konect);
  const bool is_named = options.format == graph_format::named_edge_list;
  const bool has_dictionaries = weight && file.holds_dictionaries(*weight);
  const bool lacks_attributes = has_dictionaries && file.first_row()[*weight] == "{}";
  column_request request{{{is_named ? cell_kind::word : cell_kind::whole_or_word, ends}}};
  if (weight) {
    request.groups.push_back({lacks_attributes ? cell_kind::word : cell_kind::whole_or_real,
                              {*weight},
                              has_dictionaries && !lacks_attributes ? attribute : "",
                              "--columns chooses two vertices and any weight"});
  }
  request.allows_ragged_ends = !file.chosen().empty() && file.is_between(' ') &&
                               std::ranges::max(ends) == 1 && file.holds_numbers(1);
  column_data rows = file.read(request);
  if (2 * rows.rows > graphs::largest_size)
    rows.fail(graphs::largest_size / 2, "an edge list has fewer than 2^30 edges");
  if (lacks_attributes) {
    check_have_no_attributes(rows);
    weight.reset();
  }
  if (!options.format && file.chosen().empty()) check_is_not_a_matrix(file, rows);

  graph_file graph;
  if (group_values& read = rows.groups[0]; read.words.empty()) {
    number_vertices(read.integers, graph);
  } else if (is_named || !number_unsigned_ids(read, graph)) {
    if (!is_named) check_are_names(rows);
    if (settled.header == header_row::detect) check_first_row(file, ends, read);
    number_vertices(read.codes, std::move(read.words), graph);
  }
  take_weights(rows, weight ? &rows.groups[1] : nullptr, graph);
  graph.columns =
      file.uses({{"vertices", ends}, {"weight", weight ? column_list{*weight} : column_list()}});
  return graph;
}

}  // namespace viennacl::ext::io
