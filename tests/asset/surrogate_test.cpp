#include <algorithm>
#include <map>

#include "support/asset.hpp"

namespace {

bool fires(const asset::firing_sets& sets, std::size_t bin, std::size_t neuron) {
  return (sets[bin][neuron / 32] >> neuron % 32 & 1) != 0;
}

/// Spikes in the middles of the bins.
asset::spike_trains trains_of(const asset::firing_sets& sets, double bin_size) {
  asset::spike_trains trains(sets.neurons());
  for (std::size_t neuron = 0; neuron < sets.neurons(); ++neuron) {
    for (std::size_t bin = 0; bin < sets.bins(); ++bin) {
      if (fires(sets, bin, neuron))
        trains[neuron].push_back((static_cast<double>(bin) + 0.5) * bin_size);
    }
  }
  return trains;
}

/// 40 neurons in 30 bins, from the bins of each of the first.
asset::firing_sets sets_of(const std::vector<std::vector<std::size_t>>& bins_by_neuron) {
  asset::firing_sets sets(40, 30);
  for (std::size_t neuron = 0; neuron < bins_by_neuron.size(); ++neuron) {
    for (const std::size_t bin : bins_by_neuron[neuron]) sets.insert(bin, 39 - neuron);
  }
  return sets;
}

const asset::independent_neurons& kind_named(std::string_view name) {
  return *std::ranges::find(asset::independent_kinds(), name, &asset::independent_neurons::name);
}

/// Those of vx-asset.
asset::options usual_options(const asset::window& recording) {
  return {.recording = recording,
          .filter = {11, 3, 3},
          .levels = asset::thresholds(0.99, 0.99999),
          .clustering = {10, 3, 5},
          .keep_matrices = false};
}

/// The best score of each surrogate, from whole analyses of their own.
std::vector<std::uint32_t> best_scores(const asset::spike_trains& trains, asset::options chosen) {
  const asset::relabelled_trains source({trains, asset::bin_grid(chosen.recording)});
  chosen.alpha = 1;
  std::vector<std::uint32_t> scores(chosen.test_surrogates);
  for (std::uint32_t at = 0; at < scores.size(); ++at) {
    const auto surrogate = trains_of(source.draw(chosen.monte_carlo.seed, at), chosen.bin_size);
    for (const asset::candidate& each : asset::analyse(surrogate, chosen).candidates)
      scores[at] = std::max(scores[at], each.score);
  }
  return scores;
}

}  // namespace

TEST_CASE("relabelling keeps the counts of the bins and the patterns of the spans", "[asset]") {
  constexpr std::size_t span = asset::relabelled_trains::span_bins;
  const asset::binned_trains binned(kind_named("bursts").trains(1), asset::bin_grid({0, 0.31}));
  const asset::firing_sets recorded = binned.sets();
  const asset::relabelled_trains source(binned);
  const asset::firing_sets drawn = source.draw(7, 3);

  // Each neuron's count in each span, and how often each pattern occurs in each span.
  const auto kept_by = [](const asset::firing_sets& sets) {
    std::vector<int> counts;
    std::map<std::pair<std::size_t, unsigned>, int> patterns;
    for (std::size_t first = 0; first < sets.bins(); first += span) {
      for (std::size_t neuron = 0; neuron < sets.neurons(); ++neuron) {
        unsigned pattern = 0;
        for (std::size_t bin = first; bin < std::min(first + span, sets.bins()); ++bin)
          pattern = 2 * pattern + (fires(sets, bin, neuron) ? 1 : 0);
        counts.push_back(std::popcount(pattern));
        ++patterns[{first, pattern}];
      }
    }
    return std::pair(counts, patterns);
  };
  CHECK(kept_by(drawn) == kept_by(recorded));
  CHECK(drawn == source.draw(7, 3));
  for (const asset::firing_sets& other : {recorded, source.draw(7, 4), source.draw(7, 3, 1),
                                          source.draw(7 + (std::uint64_t{1} << 32), 3)}) {
    CHECK(drawn != other);
  }
}

TEST_CASE("relabelling is uniform among neurons that are alike", "[asset]") {
  // The last neuron also fires in the next span, and so trades with none.
  const asset::relabelled_trains source(
      {{{0.5}, {1.5}, {2.5}, {3.5, 5.5}}, asset::bin_grid({0, 10}, 1)});
  std::map<asset::spike_trains, int> seen;
  for (std::uint32_t surrogate = 0; surrogate < 600; ++surrogate)
    ++seen[trains_of(source.draw(0, surrogate), 1)];
  CHECK(seen.size() == 6);
  for (const auto& [trains, times] : seen) {
    CHECK(trains.back() == std::vector{3.5, 5.5});
    CHECK(std::abs(times - 100) < 30);
  }
}

TEST_CASE("a surplus counts bursts once, and discounts what lies beside the entry", "[asset]") {
  const auto surplus = [](std::vector<std::vector<std::size_t>> others, asset::entry bins = {20, 5},
                          const std::vector<std::size_t>& own = {5, 20}) {
    others.insert(others.end(), 5, own);
    const asset::firing_sets sets = sets_of(others);
    return asset::surplus_at(bins, sets, sets);
  };
  CHECK(surplus({}) == 4);
  CHECK(surplus({}, {29, 0}, {0, 29}) == 4);
  CHECK(surplus({}, {20, 5}, {5, 6, 20, 21}) == 4);
  CHECK(surplus({}, {21, 6}, {5, 6, 20, 21}) == 0);
  CHECK(surplus({}, {20, 5}, {2, 5, 20}) == 0);
  CHECK(surplus({}, {20, 5}, {1, 5, 20}) == 4);
  // Four overlaps in the six entries of one side cost one neuron; the other side adds nothing.
  CHECK(surplus({{6, 7, 20}, {5, 21, 23}}) == 3);
  CHECK(surplus({{6, 7, 20}, {5, 21, 23}, {2, 3, 4, 20}}) == 3);
  CHECK(surplus({{6, 7, 8, 20}, {5, 21, 22, 23}}) == 2);
  CHECK_THROWS_AS(surplus({}, {30, 5}), vx::shape_error);
}

TEST_CASE("a score leaves out the strongest event", "[asset]") {
  std::vector<std::vector<std::size_t>> neurons(3, {5, 20});
  neurons.insert(neurons.end(), 9, {6, 21});
  neurons.insert(neurons.end(), 4, {7, 22});
  const asset::firing_sets sets = sets_of(neurons);
  const std::vector<asset::entry> kept{{20, 5}, {21, 6}, {22, 7}};
  CHECK(asset::cluster_scores(kept, std::array{1, 1, 1}, sets, sets) == std::vector{5U});
  CHECK(asset::cluster_scores(kept, std::array{2, 1, 2}, sets, sets) == std::vector{0U, 2U});
  CHECK(asset::cluster_scores(kept, std::array{-1, 1, 1}, sets, sets) == std::vector{3U});
}

TEST_CASE("p-values are those of whole analyses of the surrogates, for any ranks", "[asset]") {
  const asset::spike_trains trains = kind_named("responses").trains(3);
  asset::options chosen = usual_options({0, 1});
  chosen.test_surrogates = 19;
  chosen.monte_carlo.seed = 4;
  const std::vector<std::uint32_t> scores = best_scores(trains, chosen);
  const bool stops_early = GENERATE(false, true);
  chosen.alpha = stops_early ? 0.1 : 0.99;

  const asset::result found = asset::analyse(trains, chosen);
  REQUIRE(!found.candidates.empty());
  const auto used = std::span(scores).first(found.test_surrogates);
  const auto reaching = [&](std::uint32_t score) {
    return static_cast<double>(std::ranges::count_if(used, [&](auto s) { return s >= score; }));
  };
  for (const asset::candidate& each : found.candidates)
    CHECK(each.p_value == (1 + reaching(each.score)) / (1 + static_cast<double>(used.size())));
  const std::uint32_t best = std::ranges::max(found.candidates, {}, &asset::candidate::score).score;
  CHECK(found.sequences.empty() == stops_early);
  CHECK((used.size() < 19) == stops_early);
  if (stops_early) CHECK((reaching(best) == 2 && used.back() >= best));

  // The second of three ranks. The first message is the recording's score, and the rest are rounds.
  std::size_t messages = 0;
  const auto add_up = [&](std::span<std::uint32_t> values) {
    for (std::size_t rank = 0; rank < 3; ++rank) {
      const std::size_t at = 3 * (messages - 1) + rank;
      const std::uint32_t sent = messages == 0 ? best : at < scores.size() ? scores[at] : 0;
      CHECK(values[rank] == (rank == 1 ? sent : 0));
      values[rank] = sent;
    }
    ++messages;
  };
  chosen.monte_carlo.processes = {1, 3, add_up};
  CHECK(asset::analyse(trains, chosen).candidates == found.candidates);
}

TEST_CASE("a chain is a sequence under every law, and a response is none", "[asset]") {
  const asset::synfire_recording chain{.group_size = 8, .onsets = {301, 103}};
  const asset::spike_trains trains = chain.planted_in(kind_named("refractory").trains(1));
  asset::options chosen = usual_options({0, 1});
  chosen.law = GENERATE(asset::entry_law::poisson, asset::entry_law::poisson_binomial,
                        asset::entry_law::monte_carlo);
  chosen.monte_carlo.surrogates = 200;
  chosen.levels.joint = 1e-2;
  chosen.test_surrogates = 19;
  const bool has_two_windows = GENERATE(false, true);
  if (has_two_windows) {
    chosen.window_i = {0.501, 1};
    chosen.window_j = {0, 0.501};
  }
  std::size_t reports = 0;
  chosen.progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
    if (stage == "test") CHECK((done == reports++ && total == 19));
  };
  const asset::result found = asset::analyse(trains, chosen);
  CHECK(reports == 20);
  CHECK(found.candidates.size() > 1);
  REQUIRE(found.sequences.size() == 1);
  CHECK(found.candidate_of(found.sequences[0]).p_value == 0.05);
  asset::synfire_recording in_windows = chain;
  if (has_two_windows) in_windows.onsets.row -= 167;
  CHECK(in_windows.is_among(found.sequences));
}

TEST_CASE("with an alpha of 1, every candidate is a sequence and none is tested", "[asset]") {
  asset::options chosen = usual_options({0, 1});
  chosen.alpha = 1;
  chosen.test_surrogates = 0;
  const asset::result found = asset::analyse(kind_named("responses").trains(1), chosen);
  CHECK(found.clusters > 0);
  CHECK(found.sequences.size() == found.clusters);
  CHECK(found.test_surrogates == 0);
  CHECK(found.candidates[0].p_value == 1);
}

// vx-false-reports measures the same on many more recordings.
TEST_CASE("independent neurons seldom have a sequence", "[asset][repetitive]") {
  std::size_t with_candidates = 0, with_sequences = 0;
  for (asset::independent_neurons kind : asset::independent_kinds()) {
    kind.seconds = 1;
    std::size_t of_this_kind = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      const asset::result found = asset::analyse(kind.trains(seed), usual_options(kind.span()));
      with_candidates += found.candidates.empty() ? 0U : 1U;
      of_this_kind += found.sequences.empty() ? 0U : 1U;
    }
    INFO(kind.name);
    CHECK(of_this_kind <= 4);
    with_sequences += of_this_kind;
  }
  CHECK(with_candidates > 180);
  CHECK(with_sequences <= 18);
}

TEST_CASE("chains are found among any independent neurons", "[asset][repetitive]") {
  const asset::synfire_recording chain{.onsets = {301, 103}};
  for (asset::independent_neurons kind : asset::independent_kinds()) {
    kind.seconds = 1;
    INFO(kind.name);
    CHECK(chain.is_among(
        asset::analyse(chain.planted_in(kind.trains(0)), usual_options(kind.span())).sequences));
  }
}

TEST_CASE("a chain of bursts is a sequence, and one synchronous event is none", "[asset]") {
  asset::options chosen = usual_options({0, 0.9});
  chosen.test_surrogates = 19;
  const asset::synfire_recording chain;
  const asset::synfire_recording second_spikes{.onsets = {211, 61}};
  CHECK(
      chain.is_among(asset::analyse(second_spikes.planted_in(chain.trains(1)), chosen).sequences));

  chosen.clustering.min_neighbors = 1;
  chosen.levels.joint = 1e-3;
  const asset::result found =
      asset::analyse(asset::synfire_recording{.groups = 1, .group_size = 20}.trains(1), chosen);
  CHECK(std::ranges::binary_search(found.kept, chain.onsets));
  CHECK(found.sequences.empty());
}
