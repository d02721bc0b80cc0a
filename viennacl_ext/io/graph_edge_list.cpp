#include <algorithm>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/io/graph_edge_header.hpp"
#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/io/numbers.hpp"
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

/// A spreadsheet that saves semicolons may group thousands with a point, as in 1.234.
class grouping_check {
 public:
  void note(const graph_scanner& at_weight) {
    if (is_decimal_ || at_weight.rest_of_line().find('.') == std::string_view::npos) return;
    const std::string weight(graph_scanner(at_weight).field("a weight"));
    if (weight.find('.') == std::string::npos) return;
    is_decimal_ = !could_be_grouped(weight);
    if (!first_) first_ = at_weight;
  }
  void finish() {
    if (!first_ || is_decimal_) return;
    first_->fail(runtime::concat('"', first_->field("a weight"),
                                 "\" could have a decimal mark or a thousands separator; save the "
                                 "file with commas between its cells"));
  }

 private:
  std::optional<graph_scanner> first_;
  bool is_decimal_ = false;
};

}  // namespace

graph_file parse_edge_list(std::string_view text, const std::string& name) {
  graph_scanner lines(text, name, "#%", graph_scanner::separators::blanks_or_commas);
  id_reader reader;
  grouping_check grouping;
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
    const bool has_weight = lines.has_field() && !lines.is_at_comment();
    if (is_weighted.value_or(has_weight) != has_weight) {
      lines.fail(has_weight ? "this edge has a weight, but the first has none"
                            : "this edge has no weight, but the first has one");
    }
    is_weighted = has_weight;
    if (!has_weight) {
      weights.add_one();
      continue;
    }
    const char before = lines.passed_separator();
    if (before == ';') grouping.note(lines);
    weights.read(lines, u == v);
    if (lines.passed_separator() == ',' && before != ',') {
      lines.refuse(rest, "a weight with a decimal point and no thousands separator");
    }
  }
  grouping.finish();

  graph_file graph{.weights = weights.take(), .ids_are_unsigned = reader.are_unsigned()};
  number_vertices(ends, graph);
  return graph;
}

}  // namespace viennacl::ext::io
