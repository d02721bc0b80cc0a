#include "viennacl_ext/io/graph_edge_header.hpp"

#include <algorithm>
#include <vector>

#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, name) > 0;
}

bool names_a_weight(std::string_view name) {
  return is_one_of(name, {"weight", "w", "distance", "cost", "length", "value"});
}

bool fits_column(std::string_view name, std::size_t column) {
  if (is_one_of(name, {"", "id", "index", "key"})) return false;
  return column < 2
             ? !names_a_weight(name)
             : !is_one_of(name, {"source", "target", "from", "to", "src", "dst", "destination"});
}

void check_banner(graph_scanner lines) {
  while (lines.next_raw_line() && !lines.has_field()) continue;
  if (!lines.has_field()) lines.fail("the file is empty");
  const std::string start = runtime::lower_case(lines.rest_of_line().substr(0, 14));
  if (start == "%%matrixmarket") {
    lines.fail("this is a Matrix Market file, not an edge list; give the format");
  }
  if (start == "% bip" || start.starts_with("% bip ") || start.starts_with("%bip ")) {
    lines.fail(
        "this is a bipartite KONECT graph, whose two sides use the same ids; give the second "
        "column ids of its own, and remove this line");
  }
}

bool holds_names(graph_scanner line) {
  for (int column = 0; column < 2; ++column) {
    if (!line.has_field() || number_from<double>(line.cell())) return false;
  }
  return true;
}

std::vector<std::string> names_in(graph_scanner line) {
  const bool may_hold_spaces = line.rest_of_line().find_first_of(",;\t") != std::string_view::npos;
  std::vector<std::string> names;
  while (line.has_field()) {
    std::string& name = names.emplace_back(runtime::lower_case(line.cell()));
    while (may_hold_spaces && line.has_field() && line.passed_separator() == ' ')
      name += ' ' + runtime::lower_case(line.cell());
  }
  return names;
}

void check_column_names(const graph_scanner& line, const std::vector<std::string>& names) {
  const bool has_weight_in_place = names.size() > 2 && names_a_weight(names[2]);
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string& name = names[column];
    if (column < 3 ? fits_column(name, column) : has_weight_in_place || !names_a_weight(name))
      continue;
    line.fail(runtime::concat("column ", column + 1, name.empty() ? " has no name" : " is named ",
                              name, ", but the columns must be two vertices and then the weight"));
  }
}

/// R's write.table puts a name before each row, and nothing above those.
void check_for_row_names(graph_scanner row, std::size_t names) {
  std::size_t numbers = 0;
  while (number_from<double>(row.cell())) ++numbers;
  if (numbers <= names) return;
  row.fail(runtime::concat("this row has ", numbers, " numbers under ", names,
                           " column names; save the file with a decimal point and no row names"));
}

}  // namespace

bool find_first_edge(graph_scanner& lines) {
  check_banner(lines);
  if (!lines.next_line()) return false;
  if (!holds_names(lines)) return true;
  const std::vector<std::string> names = names_in(lines);
  check_column_names(lines, names);
  // Names without a row below them are more likely an edge between named vertices.
  if (graph_scanner row = lines; row.next_line()) {
    check_for_row_names(row, names.size());
    lines = row;
  }
  return true;
}

}  // namespace viennacl::ext::io
