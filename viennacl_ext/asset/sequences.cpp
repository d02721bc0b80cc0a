#include "viennacl_ext/asset/sequences.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {

std::vector<sequence> sequences_of(std::span<const entry> kept, std::span<const int> labels,
                                   const binned_trains& first, const binned_trains& second) {
  using runtime::concat;
  require_labels(kept, labels);
  std::map<int, std::vector<synchronous_event>> clusters;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    const auto [row, column] = kept[at];
    if (row >= first.bins() || column >= second.bins()) {
      throw shape_error(
          concat("asset: the entry (", row, ", ", column, ") lies outside the windows"));
    }
    if (labels[at] < 1) continue;
    std::vector<std::uint32_t> both;
    std::ranges::set_intersection(first.in_bin(row), second.in_bin(column),
                                  std::back_inserter(both));
    both.erase(std::unique(both.begin(), both.end()), both.end());
    clusters[labels[at]].push_back({kept[at], std::move(both)});
  }

  std::vector<sequence> found;
  const auto is_on_diagonal = [](const synchronous_event& event) {
    return event.bins.row == event.bins.column;
  };
  for (auto& [label, events] : clusters) {
    if (&first != &second || std::ranges::none_of(events, is_on_diagonal))
      found.push_back({label, std::move(events)});
  }
  return found;
}

}  // namespace viennacl::ext::asset
