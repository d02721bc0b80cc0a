#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "viennacl_ext/io/graph_formats.hpp"

namespace viennacl::ext::io {
namespace {

/// A set of ids with a number for each. std::unordered_map would take longer than the parsing.
class id_table {
 public:
  void insert(std::int64_t id) {
    if (2 * ids_.size() >= slots_.size()) grow();
    slot& found = slot_for(id);
    if (found.number < 0) found = {ids_.emplace_back(id), 0};
  }
  std::int32_t& number_of(std::int64_t id) { return slot_for(id).number; }
  const std::vector<std::int64_t>& ids() const { return ids_; }

 private:
  struct slot {
    std::int64_t id = 0;
    std::int32_t number = -1;
  };

  slot& slot_for(std::int64_t id) {
    const std::size_t last = slots_.size() - 1;
    const std::uint64_t mixed = (static_cast<std::uint64_t>(id) ^ salt_) * golden_ratio;
    std::size_t at = (mixed ^ mixed >> 32) * golden_ratio >> std::countl_zero(last);
    while (slots_[at].number >= 0 && slots_[at].id != id) at = (at + 1) & last;
    return slots_[at];
  }
  void grow() {
    slots_.assign(std::max<std::size_t>(2 * slots_.size(), 1024), {});
    for (const std::int64_t id : ids_) slot_for(id) = {id, 0};
  }

  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  /// So that no file's ids can all collide, which would take quadratic time.
  std::uint64_t salt_ = std::random_device()() * golden_ratio;
  std::vector<slot> slots_;
  std::vector<std::int64_t> ids_;
};

void add_numbered_edges(std::span<const std::int64_t> ends, graph_file& graph, auto number_of) {
  graph.vertices = graph.ids.size();
  graph.source.resize(ends.size() / 2);
  graph.destination.resize(ends.size() / 2);
  for (std::size_t edge = 0; edge < ends.size() / 2; ++edge) {
    graph.source[edge] = number_of(ends[2 * edge]);
    graph.destination[edge] = number_of(ends[2 * edge + 1]);
  }
}

void number_small_ids(std::span<const std::int64_t> ends, std::size_t limit, graph_file& graph) {
  std::vector<std::int32_t> numbers(limit);
  for (const std::int64_t id : ends) numbers[static_cast<std::size_t>(id)] = 1;
  for (std::size_t id = 0; id < limit; ++id) {
    if (numbers[id] != 0) graph.ids.push_back(static_cast<std::int64_t>(id));
  }
  std::exclusive_scan(numbers.begin(), numbers.end(), numbers.begin(), 0);
  add_numbered_edges(ends, graph,
                     [&](std::int64_t id) { return numbers[static_cast<std::size_t>(id)]; });
}

void number_any_ids(std::span<const std::int64_t> ends, graph_file& graph) {
  id_table table;
  for (const std::int64_t id : ends) table.insert(id);
  graph.ids = table.ids();
  std::ranges::sort(graph.ids);
  if (graph.ids_are_unsigned) {
    std::rotate(graph.ids.begin(), std::ranges::lower_bound(graph.ids, 0), graph.ids.end());
  }
  for (std::int32_t number = 0; const std::int64_t id : graph.ids) table.number_of(id) = number++;
  add_numbered_edges(ends, graph, [&](std::int64_t id) { return table.number_of(id); });
}

}  // namespace

void number_vertices(std::span<const std::int64_t> ends, graph_file& graph) {
  if (ends.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(ends);
  if (lowest >= 0 && highest < 4 * std::ssize(ends)) {
    number_small_ids(ends, static_cast<std::size_t>(highest) + 1, graph);
  } else {
    number_any_ids(ends, graph);
  }
}

}  // namespace viennacl::ext::io
