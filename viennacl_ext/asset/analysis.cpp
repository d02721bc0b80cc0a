#include "viennacl_ext/asset/analysis.hpp"

#include <chrono>
#include <optional>

#include "viennacl_ext/asset/scores.hpp"
#include "viennacl_ext/asset/surrogate_test.hpp"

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
  const firing_sets first_sets = first.sets();
  const firing_sets second_sets = second.sets();
  significant_entries tested = entry_test_for(asked, first)(first_sets, second_sets, places);
  found.kept = std::move(tested.kept);
  found.labels = cluster_labels(found.kept, asked.chosen.clustering);
  found.clusters = cluster_count(found.labels);

  const auto scores = cluster_scores(found.kept, found.labels, first_sets, second_sets);
  for (sequence& each : sequences_of(found.kept, found.labels, first, second)) {
    const std::uint32_t score = scores[static_cast<std::size_t>(each.cluster - 1)];
    found.candidates.push_back({std::move(each), score});
  }
  if (asked.is_tested())
    found.test_surrogates = test_candidates(asked, first, second, found.candidates);
  for (const candidate& each : found.candidates) {
    if (each.p_value <= asked.chosen.alpha) found.sequences.push_back(each);
  }
  found.compute_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() -
      tested.read_back_seconds;
  return found;
}

}  // namespace viennacl::ext::asset
