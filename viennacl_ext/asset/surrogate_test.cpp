#include "viennacl_ext/asset/surrogate_test.hpp"

#include <algorithm>
#include <optional>

#include "viennacl_ext/asset/relabelling.hpp"
#include "viennacl_ext/asset/scores.hpp"
#include "viennacl_ext/asset/significance.hpp"

namespace viennacl::ext::asset {
namespace {

/// The options with which the analysis is repeated.
options repeated_options(const problem& asked) {
  options chosen = asked.chosen;
  chosen.keep_matrices = false;
  chosen.progress = nullptr;
  if (chosen.law != entry_law::monte_carlo) return chosen;
  // The Monte Carlo law has not checked the rates or their kernel, which must now suit any window.
  const auto shorter = static_cast<double>(std::min(asked.rows(), asked.columns()));
  chosen.law = entry_law::poisson;
  chosen.rates_i = chosen.rates_j = {};
  chosen.kernel_width =
      std::min(std::max(10 * chosen.bin_size, chosen.kernel_width), shorter * chosen.bin_size);
  return chosen;
}

struct scored_clusters {
  std::vector<entry> kept;
  std::vector<int> labels;
  std::vector<std::uint32_t> scores;

  std::uint32_t best() const { return scores.empty() ? 0 : std::ranges::max(scores); }

  /// 0 if the entry is in no cluster.
  std::uint32_t score_at(entry bins) const {
    const auto found = std::ranges::lower_bound(kept, bins);
    if (found == kept.end() || *found != bins) return 0;
    const int label = labels[static_cast<std::size_t>(found - kept.begin())];
    return label == unclustered ? 0 : scores[static_cast<std::size_t>(label - 1)];
  }
};

/// The stages from the bins to the scores, for the recording and any of its surrogates.
class repeated_analysis {
 public:
  repeated_analysis(const problem& asked, const binned_trains& first, const binned_trains& second)
      : chosen_(repeated_options(asked)),
        asked_(asked.trains, chosen_),
        test_entries_(entry_test_for(asked_, first)),
        along_rows_(first) {
    if (!asked.symmetric) along_columns_.emplace(second);
  }

  scored_clusters of(const firing_sets& first, const firing_sets& second) const {
    scored_clusters found;
    found.kept = test_entries_(first, second, {}).kept;
    found.labels = cluster_labels(found.kept, chosen_.clustering);
    found.scores = cluster_scores(found.kept, found.labels, first, second);
    return found;
  }

  scored_clusters of_surrogate(std::size_t surrogate) const {
    const auto draw = [&](const relabelled_trains& source, std::uint32_t axis) {
      return source.draw(chosen_.monte_carlo.seed, static_cast<std::uint32_t>(surrogate), axis);
    };
    const firing_sets first = draw(along_rows_, 0);
    return along_columns_ ? of(first, draw(*along_columns_, 1)) : of(first, first);
  }

 private:
  options chosen_;
  problem asked_;
  entry_test test_entries_;
  relabelled_trains along_rows_;
  std::optional<relabelled_trains> along_columns_;
};

/// Each process's value, by rank.
std::vector<std::uint32_t> from_all(const process_group& group, std::uint32_t own) {
  std::vector<std::uint32_t> values(group.size);
  values[group.rank] = own;
  if (group.size > 1) group.add_up(values);
  return values;
}

/// The best score of each surrogate, up to the one that leaves a score of `best` no chance. The
/// processes take one each in every round, and drop those that follow the deciding one.
std::vector<std::uint32_t> surrogate_scores(const problem& asked, const repeated_analysis& analysis,
                                            std::uint32_t best) {
  const process_group& group = asked.chosen.monte_carlo.processes;
  const std::size_t total = asked.chosen.test_surrogates;
  std::vector<std::uint32_t> scores;
  std::size_t reached = 0;
  const auto is_open = [&] {
    return scores.size() < total && p_value_among(total, reached) <= asked.chosen.alpha;
  };
  while (is_open()) {
    asked.report("test", scores.size(), total);
    const std::size_t own = scores.size() + group.rank;
    for (const std::uint32_t score :
         from_all(group, own < total ? analysis.of_surrogate(own).best() : 0)) {
      if (!is_open()) break;
      scores.push_back(score);
      reached += score >= best ? 1 : 0;
    }
  }
  asked.report("test", total, total);
  return scores;
}

/// The best score of the first process, so that all take the same turns even if their devices
/// round differently.
std::uint32_t agreed_best(const problem& asked, std::span<const candidate> candidates) {
  std::uint32_t best = 0;
  for (const candidate& each : candidates) best = std::max(best, each.score);
  return from_all(asked.chosen.monte_carlo.processes, best).front();
}

}  // namespace

std::size_t test_candidates(const problem& asked, const binned_trains& first,
                            const binned_trains& second, std::span<candidate> candidates) {
  std::optional<repeated_analysis> analysis;
  if (asked.chosen.law == entry_law::monte_carlo && !candidates.empty()) {
    const scored_clusters poisson =
        analysis.emplace(asked, first, second).of(first.sets(), second.sets());
    for (candidate& each : candidates) {
      each.score = 0;
      for (const synchronous_event& event : each.events)
        each.score = std::max(each.score, poisson.score_at(event.bins));
    }
  }
  const std::uint32_t best = agreed_best(asked, candidates);
  if (best == 0) return 0;  // Every surrogate would score as much.
  if (!analysis) analysis.emplace(asked, first, second);

  const std::vector<std::uint32_t> scores = surrogate_scores(asked, *analysis, best);
  for (candidate& each : candidates) {
    const auto reached =
        std::ranges::count_if(scores, [&](std::uint32_t score) { return score >= each.score; });
    each.p_value = p_value_among(scores.size(), static_cast<std::size_t>(reached));
  }
  return scores.size();
}

}  // namespace viennacl::ext::asset
