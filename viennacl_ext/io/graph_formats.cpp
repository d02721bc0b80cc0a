#include "viennacl_ext/io/graph_formats.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

weight_list::weight_list(std::size_t expected, bool as_reals) : are_reals_(as_reals) {
  as_reals ? reals_.reserve(expected) : integers_.reserve(expected);
}

void weight_list::read(graph_scanner& lines, bool is_loop) {
  const std::string_view text = lines.field("a weight");
  const auto as_real = [&](std::int64_t integer) {
    const auto real = static_cast<double>(integer);
    if (static_cast<long double>(real) == static_cast<long double>(integer)) return real;
    lines.fail(concat("the weight ", integer, " would be rounded, as others are not integers"));
  };
  if (const auto integer = began_as_integers_ ? number_from<std::int64_t>(text) : std::nullopt) {
    return are_reals_ ? reals_.push_back(as_real(*integer)) : integers_.push_back(*integer);
  }
  const auto real = number_from<double>(text);
  if (!real)
    lines.refuse(text, text.find(',') == std::string_view::npos ? "a weight"
                                                                : "a weight with a decimal point");
  if (std::isnan(*real) && !is_loop) lines.fail("the weight is NaN");
  if (began_as_integers_ && std::abs(*real) >= 0x1p63 &&
      text.find_first_not_of("+-0123456789") == std::string_view::npos) {
    lines.refuse(text, "a weight that fits a signed 64-bit integer");
  }
  if (!std::exchange(are_reals_, true)) {
    reals_.reserve(integers_.capacity());
    for (const std::int64_t earlier : std::exchange(integers_, {}))
      reals_.push_back(as_real(earlier));
  }
  reals_.push_back(*real);
}

decltype(graph_file::weights) weight_list::take() {
  if (are_reals_) return std::move(reals_);
  return std::move(integers_);
}

graph_file announced_graph(const graph_scanner& lines, std::size_t vertices, std::size_t entries,
                           std::size_t least_bytes, bool allows_hypersparse) {
  if (entries > (lines.bytes_left() + 1) / least_bytes) {
    lines.fail(concat("the header announces ", entries, " entries, but only ", lines.bytes_left(),
                      " bytes follow it; the file may be truncated"));
  }
  if (std::max(vertices, entries) > graphs::largest_size) {
    lines.fail(concat("a graph has at most ", graphs::largest_size, " vertices and entries, not ",
                      std::max(vertices, entries)));
  }
  if (!allows_hypersparse && vertices > 2 * entries + (1 << 24)) {
    lines.fail(concat("the header announces ", vertices, " vertices for only ", entries,
                      " entries; if that is meant, allow it as hypersparse"));
  }
  graph_file graph{.vertices = vertices};
  graph.source.reserve(entries);
  graph.destination.reserve(entries);
  return graph;
}

bool read_ends(graph_scanner& lines, std::size_t announced, graph_file& graph) {
  if (graph.source.size() == announced) {
    lines.fail(concat("there are more entries than the ", announced, " that the header announces"));
  }
  graph.source.push_back(lines.vertex(graph.vertices));
  graph.destination.push_back(lines.vertex(graph.vertices));
  return graph.source.back() == graph.destination.back();
}

void require_all_entries(const graph_scanner& lines, std::size_t announced,
                         const graph_file& graph) {
  if (graph.source.size() == announced) return;
  lines.fail(concat("the file ends after ", graph.source.size(), " of the ", announced,
                    " entries that the header announces"));
}

}  // namespace viennacl::ext::io
