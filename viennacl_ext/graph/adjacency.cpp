#include "viennacl_ext/graph/adjacency.hpp"

#include <string>
#include <utility>

#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/graph/kernels.hpp"
#include "viennacl_ext/graph/read_backs.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::graphs {
namespace {

using runtime::concat;

std::size_t size_of(const bridge::array& values) { return values.view.shape.entries(); }

/// Indices of wider types have been clamped.
std::string index_at(const bridge::array& indices, std::size_t at) {
  using limits = std::numeric_limits<std::int32_t>;
  const auto value = static_cast<std::int32_t>(read_number(indices, at));
  return concat(value, value == limits::max()   ? " or more"
                       : value == limits::min() ? " or less"
                                                : "");
}

std::optional<std::size_t> first_wrong(const bridge::array& values, std::size_t limit,
                                       bool are_offsets, cl_mem claimed = nullptr) {
  if (size_of(values) == 0) return std::nullopt;
  return runtime::in_groups_that_fit([&] {
    const graph_launcher run(values.context);
    bridge::temporary place = run.borrow_zeros(1);
    run.for_each("graph/check_indices", size_of(values), values, limit, are_offsets, claimed,
                 place.get());
    return reported_place(place.get());
  });
}

void require_one_each(const bridge::array& values, std::string_view name, std::size_t wanted,
                      std::string_view things) {
  if (size_of(values) == wanted) return;
  throw shape_error(
      concat("graph: there are ", wanted, " ", things, ", but ", size_of(values), " ", name));
}

void require_offsets(const bridge::array& first_edge, std::size_t entries) {
  const auto refuse = [&](std::size_t at) {
    throw shape_error(concat("graph: first_edge[", at, "] is ", index_at(first_edge, at),
                             ", but the offsets must run from 0 to the ", entries,
                             " entries and never fall"));
  };
  const std::size_t last = size_of(first_edge) - 1;
  if (read_number(first_edge, 0) != 0) refuse(0);
  if (const auto wrong = first_wrong(first_edge, entries + 1, true)) refuse(*wrong);
  if (read_number(first_edge, last) != static_cast<long double>(entries)) refuse(last);
}

}  // namespace

entry_arrays entries_in(const adjacency& graph) {
  return {.vertices = graph.vertices(),
          .entries = graph.entries(),
          .context = graph.context(),
          .source = graph.source.view.buffer,
          .destination = graph.destination.view.buffer,
          .weight = graph.weight.view,
          .first_edge = graph.first_edge.view.buffer,
          .mirrored = graph.order == entry_order::canonical};
}

void require_fits(std::size_t count, std::string_view things) {
  if (count <= largest_size) return;
  throw shape_error(concat("graph: ", count, " ", things, " are more than the ", largest_size,
                           " that 32-bit indices allow"));
}

std::size_t side_of(const codegen::shape& matrix) {
  if (matrix[codegen::row] == matrix[codegen::column]) return matrix[codegen::row];
  throw shape_error(concat("graph: ", describe(matrix), " is not square"));
}

void require_indices(const bridge::array& indices, std::string_view name, std::size_t limit,
                     std::string_view things) {
  require_fits(size_of(indices), "entries");
  if (const auto wrong = first_wrong(indices, limit, false)) {
    throw shape_error(concat("graph: ", name, "[", *wrong, "] is ", index_at(indices, *wrong),
                             ", but there are ", limit, " ", things));
  }
}

adjacency from_offsets(bridge::array first_edge, bridge::array destination, bridge::array weight) {
  if (size_of(first_edge) == 0) {
    throw shape_error("graph: first_edge is empty, but n vertices take n + 1 offsets");
  }
  const std::size_t vertices = size_of(first_edge) - 1, entries = size_of(destination);
  require_fits(vertices, "vertices");
  require_one_each(weight, "weights", entries, "destinations");
  require_indices(destination, "destination", vertices, "vertices");
  require_offsets(first_edge, entries);

  const graph_launcher run(first_edge.context);
  bridge::array source = run.allocate(entries);
  bridge::temporary unordered = run.borrow_zeros(1);
  runtime::in_groups_that_fit([&] {
    const graph_launcher fitted(first_edge.context);
    fitted.for_each("graph/find_sources", fitted.chunks(entries), entries, vertices, first_edge,
                    destination, source, unordered.get());
  });
  return {std::move(first_edge), std::move(source), std::move(destination), std::move(weight),
          reported_place(unordered.get()) ? entry_order::any : entry_order::ascending};
}

adjacency from_degrees(const bridge::domain& vertices, const bridge::array& first_edge,
                       const bridge::array& out_degree, bridge::array destination,
                       bridge::array weight) {
  const std::size_t count = vertices.shape.entries(), entries = size_of(destination);
  require_fits(count, "vertices");
  require_fits(entries, "entries");
  require_one_each(out_degree, "degrees", count, "first edges");
  require_indices(out_degree, "out_degree", entries + 1, "possible degrees");

  const graph_launcher run(vertices.context);
  bridge::array offsets = run.allocate(count + 1);
  bridge::array degrees = offsets;
  degrees.view.shape = vertices.shape;
  bridge::copy_array(degrees, out_degree);
  run.scan_in_place(offsets, false);

  const auto wrong = first_wrong(offsets, entries + 1, true, first_edge.view.buffer);
  const auto total = read_number(offsets, count);
  if (wrong && *wrong < count && read_number(offsets, *wrong) <= entries) {
    throw shape_error(concat("graph: first_edge[", *wrong, "] is ", index_at(first_edge, *wrong),
                             ", but the degrees before it add up to ", index_at(offsets, *wrong)));
  }
  if (wrong || total != static_cast<long double>(entries)) {
    throw shape_error(concat("graph: the first ", wrong.value_or(count), " degrees add up to ",
                             index_at(offsets, wrong.value_or(count)), ", but there are ", entries,
                             " entries"));
  }
  return from_offsets(std::move(offsets), std::move(destination), std::move(weight));
}

adjacency from_triples(const bridge::domain& vertices, const bridge::array& source,
                       const bridge::array& destination, const bridge::array& weight) {
  const std::size_t count = vertices.shape.entries();
  require_fits(count, "vertices");
  require_one_each(destination, "destinations", size_of(source), "sources");
  require_one_each(weight, "weights", size_of(source), "sources");
  require_indices(source, "source", count, "vertices");
  require_indices(destination, "destination", count, "vertices");
  return canonical_form({.vertices = count,
                         .entries = size_of(source),
                         .context = vertices.context,
                         .source = source.view.buffer,
                         .destination = destination.view.buffer,
                         .weight = weight.view});
}

}  // namespace viennacl::ext::graphs
