#include <algorithm>
#include <atomic>
#include <numeric>

#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/io/huge_pages.hpp"
#include "viennacl_ext/io/numbering.hpp"
#include "viennacl_ext/io/parallel.hpp"

namespace viennacl::ext::io {
namespace {

template <class End>
void add_numbered_edges(std::span<const End> ends, graph_file& graph, auto vertex_of) {
  resize_on_huge_pages(graph.source, ends.size() / 2);
  resize_on_huge_pages(graph.destination, ends.size() / 2);
  for_ranges_in_parallel(ends.size() / 2, [&](std::size_t begin, std::size_t end) {
    for (std::size_t edge = begin; edge < end; ++edge) {
      graph.source[edge] = vertex_of(static_cast<std::size_t>(ends[2 * edge]));
      graph.destination[edge] = vertex_of(static_cast<std::size_t>(ends[2 * edge + 1]));
    }
  });
}

void number_small_ids(std::span<const std::int64_t> ends, std::size_t limit, graph_file& graph) {
  std::vector<std::atomic<bool>> occurs(limit);
  for_ranges_in_parallel(ends.size(), [&](std::size_t begin, std::size_t end) {
    for (const std::int64_t id : ends.subspan(begin, end - begin)) {
      // A core that only reads leaves the others their copies.
      std::atomic<bool>& mark = occurs[static_cast<std::size_t>(id)];
      if (!mark.load(std::memory_order_relaxed)) mark.store(true, std::memory_order_relaxed);
    }
  });
  std::vector<std::int32_t> numbers;
  resize_on_huge_pages(numbers, limit);
  for (std::size_t id = 0; id < limit; ++id) {
    numbers[id] = static_cast<std::int32_t>(graph.ids.size());
    if (occurs[id]) graph.ids.push_back(static_cast<std::int64_t>(id));
  }
  graph.vertices = graph.ids.size();
  // Most files number their vertices without gaps, which spares a random access for each end.
  const auto lowest = static_cast<std::size_t>(graph.ids.front());
  if (static_cast<std::size_t>(graph.ids.back()) - lowest + 1 == graph.vertices) {
    add_numbered_edges(ends, graph,
                       [lowest](std::size_t id) { return static_cast<std::int32_t>(id - lowest); });
  } else {
    add_numbered_edges(ends, graph, [&](std::size_t id) { return numbers[id]; });
  }
}

/// The ends are places among the keys, which this gives in ascending order.
template <class Key>
std::vector<Key> number_by_rank(std::span<const std::uint32_t> ends, std::vector<Key> keys,
                                graph_file& graph) {
  std::vector<std::pair<Key, std::size_t>> placed;
  placed.reserve(keys.size());
  for (Key& key : keys) placed.emplace_back(std::move(key), placed.size());
  std::ranges::sort(placed);
  std::vector<std::int32_t> ranks(keys.size());
  for (std::size_t rank = 0; rank < keys.size(); ++rank) {
    keys[rank] = std::move(placed[rank].first);
    ranks[placed[rank].second] = static_cast<std::int32_t>(rank);
  }
  graph.vertices = keys.size();
  add_numbered_edges(ends, graph, [&](std::size_t place) { return ranks[place]; });
  return keys;
}

template <class Id>
void number_any_ids(std::span<const std::int64_t> ends, graph_file& graph) {
  numbering<Id> ids;
  std::vector<std::uint32_t> places;
  reserve_on_huge_pages(places, ends.size());
  for (const std::int64_t id : ends) places.push_back(ids.number_of(static_cast<Id>(id)));
  const std::vector<Id> ascending = number_by_rank(places, std::move(ids).keys(), graph);
  graph.ids.assign(ascending.begin(), ascending.end());
}

}  // namespace

void number_vertices(std::span<const std::int64_t> ends, graph_file& graph) {
  std::atomic<std::uint64_t> all_bits = 0;  // At most twice the highest id, unless one is negative.
  for_ranges_in_parallel(ends.size(), [&](std::size_t begin, std::size_t end) {
    all_bits |= static_cast<std::uint64_t>(
        std::reduce(ends.data() + begin, ends.data() + end, std::int64_t{0}, std::bit_or()));
  });
  if (all_bits < 4 * ends.size()) return number_small_ids(ends, all_bits + 1, graph);
  if (graph.ids_are_unsigned) return number_any_ids<std::uint64_t>(ends, graph);
  number_any_ids<std::int64_t>(ends, graph);
}

void number_vertices(std::span<const std::uint32_t> ends, std::vector<std::string> names,
                     graph_file& graph) {
  graph.names = number_by_rank(ends, std::move(names), graph);
}

}  // namespace viennacl::ext::io
