#include "viennacl_ext/asset/analysis.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

namespace viennacl::ext::asset {

findings find_sequences(const problem& asked, const matrix_places& places) {
  const binned_trains first(asked.trains, asked.grid_i);
  std::optional<binned_trains> other;
  const binned_trains& second = asked.symmetric ? first : other.emplace(asked.trains, asked.grid_j);

  const auto start = std::chrono::steady_clock::now();
  findings found;
  found.rows = asked.rows();
  found.columns = asked.columns();
  found.symmetric = asked.symmetric;
  found.in_float = asked.in_float;
  found.kept = significant_entries(asked, first, second, places);
  found.labels = cluster_labels(found.kept, asked.chosen.clustering);
  if (!found.labels.empty())
    found.clusters = static_cast<std::size_t>(std::max(std::ranges::max(found.labels), 0));
  found.sequences = sequences_of(found.kept, found.labels, first, second);
  found.compute_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return found;
}

}  // namespace viennacl::ext::asset
