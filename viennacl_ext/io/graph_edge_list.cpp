#include <algorithm>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

/// Ids may be negative or reach 2^64, but not both in one file.
class id_reader {
 public:
  std::int64_t read(graph_scanner& lines) {
    const std::string_view text = lines.field("a vertex");
    std::optional<std::int64_t> id = whole_number_from(text);
    if (id) {
      has_negative_ = has_negative_ || *id < 0;
    } else if (const auto large = number_from<std::uint64_t>(text)) {
      id = static_cast<std::int64_t>(*large);
      has_large_ = true;
    }
    if (!id || (has_negative_ && has_large_)) lines.refuse(text, "a vertex, as a 64-bit integer");
    return *id;
  }
  bool are_unsigned() const { return has_large_; }

 private:
  bool has_negative_ = false, has_large_ = false;
};

/// Columns are taken by their places, so names that tell another order are refused.
void check_column_names(graph_scanner names) {
  using words = std::initializer_list<std::string_view>;
  const words no_ends{"weight", "w", "distance", "cost", "length", "value", "id", "index"};
  const words no_weights{"source", "target", "from", "to", "src", "dst", "destination"};
  for (int column = 1; column <= 3 && names.has_field(); ++column) {
    const std::string name = runtime::lower_case(names.field("a column's name"));
    if (std::ranges::count(column < 3 ? no_ends : no_weights, name) == 0) continue;
    names.fail(runtime::concat("column ", column, " is named ", name,
                               ", but the columns must be two vertices and then the weight"));
  }
}

/// Moves to the first edge, past a row of column names. Gives false if there is none.
bool find_first_edge(graph_scanner& lines) {
  graph_scanner ahead = lines;
  while (ahead.next_raw_line() && !ahead.has_field()) continue;
  if (!ahead.has_field()) ahead.fail("the file is empty");
  if (runtime::lower_case(ahead.rest_of_line().substr(0, 14)) == "%%matrixmarket") {
    ahead.fail("this is a Matrix Market file, not an edge list; give the format");
  }
  if (!lines.next_line()) return false;
  ahead = lines;
  for (int column = 0; column < 2; ++column) {
    if (!ahead.has_field() || number_from<double>(ahead.field("the first column"))) return true;
  }
  check_column_names(lines);
  if (ahead.next_line()) lines = ahead;
  return true;
}

}  // namespace

graph_file parse_edge_list(std::string_view text, const std::string& name) {
  graph_scanner lines(text, name, "#%", graph_scanner::separators::blanks_or_commas);
  id_reader reader;
  const auto line_count = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
  weight_list weights(line_count);
  std::vector<std::int64_t> ends;
  ends.reserve(2 * line_count);
  std::optional<bool> is_weighted;
  for (bool more = find_first_edge(lines); more; more = lines.next_line()) {
    const std::int64_t u = reader.read(lines), v = reader.read(lines);
    ends.push_back(u);
    ends.push_back(v);
    if (ends.size() > graphs::largest_size) lines.fail("an edge list has fewer than 2^30 edges");
    const std::string_view rest = lines.rest_of_line();
    const bool has_weight = !rest.empty() && rest.front() != '#' && rest.front() != '%';
    if (is_weighted.value_or(has_weight) != has_weight) {
      lines.fail(has_weight ? "this edge has a weight, but the first has none"
                            : "this edge has no weight, but the first has one");
    }
    is_weighted = has_weight;
    if (!has_weight) {
      weights.add_one();
      continue;
    }
    const bool follows_comma = lines.passed_comma();
    weights.read(lines, u == v);
    if (lines.passed_comma() && !follows_comma) {
      lines.refuse(rest, "a weight with a decimal point and no thousands separator");
    }
  }

  graph_file graph{.weights = weights.take(), .ids_are_unsigned = reader.are_unsigned()};
  number_vertices(ends, graph);
  return graph;
}

}  // namespace viennacl::ext::io
