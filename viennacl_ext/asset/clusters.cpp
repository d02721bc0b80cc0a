#include "viennacl_ext/asset/clusters.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>

#include "viennacl_ext/graph/disjoint_sets.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {
namespace {

using runtime::concat;
using index = std::uint32_t;

/// The columns, from an entry's own, at which its neighbours in some row lie.
struct reach {
  std::int64_t left = 1, right = 0;
};

/// Distance is convex along a row, so the neighbours there are one interval around the nearest.
reach reach_at(std::int64_t down, const clustering& rule) {
  const double slope = (rule.stretch - 1) / std::numbers::sqrt2;
  const auto is_near = [&](std::int64_t across) {
    const auto a = static_cast<double>(down);
    const auto b = static_cast<double>(across);
    return std::sqrt(a * a + b * b) + (rule.stretch - 1) * std::abs(a - b) / std::numbers::sqrt2 <=
           rule.max_distance;
  };
  const double share = slope * slope < 0.5 ? slope / std::sqrt(1 - slope * slope) : 1;
  auto nearest = static_cast<std::int64_t>(share * static_cast<double>(down));
  if (!is_near(nearest) && !is_near(nearest += down < 0 ? -1 : 1)) return {};
  const auto farthest = [&](std::int64_t direction) {
    std::int64_t found = nearest;
    for (auto step = static_cast<std::int64_t>(std::min(2 * rule.max_distance + 1, 0x1p33));
         step > 0; step /= 2) {
      while (std::abs(found) < std::int64_t{1} << 33 && is_near(found + direction * step))
        found += direction * step;
    }
    return found;
  };
  return {farthest(-1), farthest(1)};
}

/// Calls `visit(entry, first, last)` for each entry and each row near it, where its neighbours are
/// the entries from `first` up to `last`. For each pair of rows, a copy of `visit` sweeps
/// rightwards.
void for_each_neighbourhood(std::span<const entry> kept, const clustering& rule,
                            const auto& visit) {
  const auto end_of_row = [&](index begin) {
    return static_cast<index>(
        std::ranges::upper_bound(kept.subspan(begin), kept[begin].row, {}, &entry::row) -
        kept.begin());
  };
  std::vector<index> starts{0};
  while (starts.back() < kept.size()) starts.push_back(end_of_row(starts.back()));

  const std::size_t rows = starts.size() - 1;
  for (std::size_t own = 0, top = 0; own < rows; ++own) {
    const auto down_to = [&](std::size_t other) {
      return std::int64_t{kept[starts[other]].row} - kept[starts[own]].row;
    };
    while (static_cast<double>(-down_to(top)) > rule.max_distance) ++top;
    for (std::size_t other = top;
         other < rows && static_cast<double>(down_to(other)) <= rule.max_distance; ++other) {
      const auto [left, right] = reach_at(down_to(other), rule);
      if (left > right) continue;
      auto sweep = visit;
      index first = starts[other];
      index last = first;
      for (index at = starts[own]; at < starts[own + 1]; ++at) {
        while (first < starts[other + 1] && kept[first].column < kept[at].column + left) ++first;
        while (last < starts[other + 1] && kept[last].column <= kept[at].column + right) ++last;
        sweep(at, first, last);
      }
    }
  }
}

/// For each position, and one past the end, the first core entry from there on.
std::vector<index> find_cores(std::span<const entry> kept, const clustering& rule) {
  std::vector<index> found(kept.size() + 1);
  for_each_neighbourhood(kept, rule,
                         [&](index at, index first, index last) { found[at] += last - first; });
  found.back() = static_cast<index>(kept.size());
  for (index at = found.back(); at-- > 0;)
    found[at] = found[at] >= rule.min_neighbors ? at : found[at + 1];
  return found;
}

}  // namespace

void clustering::check() const {
  if (max_distance > 0 && min_neighbors >= 1 && stretch >= 1 && std::isfinite(stretch)) return;
  throw argument_error(concat(
      "asset: clustering needs a `max_distance` above 0, `min_neighbors` from 1 and a finite "
      "`stretch` from 1, not ",
      max_distance, ", ", min_neighbors, " and ", stretch));
}

std::vector<int> cluster_labels(std::span<const entry> kept, const clustering& rule) {
  rule.check();
  if (kept.size() > std::numeric_limits<int>::max()) {
    throw shape_error(concat("asset: fewer than 2^31 entries can be clustered, not ", kept.size()));
  }
  if (std::ranges::adjacent_find(kept, std::greater_equal()) != kept.end()) {
    throw argument_error("asset: the entries to cluster must ascend, row by row");
  }
  const std::vector<index> next_core = find_cores(kept, rule);
  const auto is_core = [&](index at) { return next_core[at] == at; };

  graphs::disjoint_sets clusters(kept.size());
  // The cores of a neighbourhood are chained to each other, so that a sweep joins each just once.
  for_each_neighbourhood(kept, rule,
                         [&, chained = index{0}](index at, index first, index last) mutable {
                           if (!is_core(at) || next_core[first] >= last) return;
                           clusters.unite(at, next_core[first]);
                           for (chained = std::max(chained, next_core[first]);
                                next_core[chained + 1] < last; chained = next_core[chained + 1]) {
                             clusters.unite(at, next_core[chained + 1]);
                           }
                         });

  std::vector<int> labels(kept.size(), unclustered);
  int count = 0;
  for (index at = next_core[0]; at < kept.size(); at = next_core[at + 1]) {
    labels[at] = clusters.root_of(at) == at ? ++count : labels[clusters.root_of(at)];
  }
  for_each_neighbourhood(kept, rule, [&](index at, index first, index last) {
    if (is_core(at)) return;
    for (index core = next_core[first]; core < last; core = next_core[core + 1]) {
      if (labels[at] == unclustered || labels[core] < labels[at]) labels[at] = labels[core];
    }
  });
  return labels;
}

std::size_t cluster_count(std::span<const int> labels) {
  return labels.empty() ? 0 : static_cast<std::size_t>(std::max(std::ranges::max(labels), 0));
}

void require_labels(std::span<const entry> kept, std::span<const int> labels) {
  if (labels.size() == kept.size()) return;
  throw shape_error(
      concat("asset: there are ", labels.size(), " labels for ", kept.size(), " entries"));
}

}  // namespace viennacl::ext::asset
