#include "support/asset.hpp"

namespace {

const asset::synfire_recording small_chain{
    .neurons = 60, .bins = 75, .bin_size = 0.005, .rate = 10, .onsets = {50, 12}};

asset::options options_for(const asset::synfire_recording& recording) {
  return {.recording = recording.span(),
          .bin_size = recording.bin_size,
          .filter = {7, 2, 3},
          .levels = asset::thresholds(0.99, 0.99999),
          .clustering = {6.5, 3, 5},
          .test_surrogates = 19};
}

bool same_results(const asset::result& a, const asset::result& b) {
  return identical(a.intersection, b.intersection) && identical(a.entry_tails, b.entry_tails) &&
         identical(a.joint_tails, b.joint_tails) && a.kept == b.kept &&
         a.candidates == b.candidates;
}

}  // namespace

TEST_CASE("strips give the same results as the whole matrix", "[asset][forms][large]") {
  asset::options chosen = options_for(small_chain);
  chosen.law = GENERATE(asset::entry_law::poisson, asset::entry_law::poisson_binomial,
                        asset::entry_law::monte_carlo);
  chosen.monte_carlo.surrogates = 150;
  chosen.levels.joint = 2e-3;
  if (GENERATE(false, true)) {
    chosen.window_i = {0.19, 0.375};
    chosen.window_j = {0, 0.19};
  }
  asset::spike_trains trains = small_chain.trains(1);
  const asset::result whole = asset::analyse(trains, chosen);
  CHECK(whole.clusters > 0);

  for (auto& times : trains) std::ranges::reverse(times);
  std::size_t strips = 0;
  chosen.progress = [&](std::string_view stage, std::size_t, std::size_t) {
    strips += stage == "rows" ? 1U : 0U;
  };
  chosen.working_memory = 31 * 128 * 25;
  CHECK(same_results(asset::analyse(trains, chosen), whole));
  CHECK(strips > 1);
  chosen.keep_matrices = false;
  const asset::result sparse = asset::analyse(trains, chosen);
  CHECK(sparse.entry_tails.size() == 0);
  CHECK(sparse.kept == whole.kept);
}

TEST_CASE("float finds the planted chain, as a device without double does", "[asset][no-fp64]") {
  asset::options chosen = options_for(small_chain);
  const asset::spike_trains trains = small_chain.trains(1);
  const asset::result natural = asset::analyse(trains, chosen);
  CHECK(natural.in_float == !vx::use_device().has_fp64);
  CHECK(small_chain.is_among(natural.sequences));

  chosen.use_float = true;
  const asset::result in_float = asset::analyse(trains, chosen);
  CHECK(relative_error(in_float.entry_tails, natural.entry_tails, 1e-30) < 1e-4);
  CHECK(relative_error(in_float.joint_tails, natural.joint_tails, 1e-30) < 1e-4);
  CHECK(in_float.sequences == natural.sequences);
  chosen.levels.joint = 1e-40;
  CHECK_THROWS_WITH(asset::analyse(trains, chosen), Catch::Contains("float cannot tell"));
}

TEST_CASE("tails of independent trains are not optimistic", "[asset]") {
  const asset::synfire_recording independent{
      .neurons = 100, .bins = 400, .bin_size = 0.005, .groups = 0};
  asset::options chosen = options_for(independent);
  chosen.window_i = {0, 1};
  chosen.window_j = {1, 2};
  chosen.law = GENERATE(asset::entry_law::poisson, asset::entry_law::poisson_binomial,
                        asset::entry_law::monte_carlo);
  chosen.monte_carlo.surrogates = 1000;
  chosen.alpha = 1;
  if (chosen.law != asset::entry_law::monte_carlo && GENERATE(false, true))
    chosen.rates_i = chosen.rates_j = asset::rate_rows(100, std::vector(200, independent.rate));

  // A recording's entries depend on each other, so the sampling error is taken between recordings.
  constexpr Eigen::Index recordings = 16;
  const Eigen::Array3d levels(0.1, 0.01, 0.001);
  Eigen::Array3Xd shares(3, recordings);
  std::size_t false_sequences = 0;
  for (Eigen::Index seed = 0; seed < recordings; ++seed) {
    const asset::result found =
        asset::analyse(independent.trains(static_cast<std::uint64_t>(seed)), chosen);
    shares.col(seed) = levels.unaryExpr(
        [&](double level) { return (found.entry_tails.array() <= level).cast<double>().mean(); });
    false_sequences += found.sequences.size();
  }
  const Eigen::Array3d mean = shares.rowwise().mean();
  const Eigen::Array3d error =
      ((shares.colwise() - mean).square().rowwise().mean() / (recordings - 1)).sqrt();
  INFO(mean.transpose() << " +- " << error.transpose());
  CHECK((mean <= levels + 2 * error).all());
  CHECK(mean[0] > 0.02);
  CHECK(false_sequences <= 2);
}

TEST_CASE("a share of surrogates that equals the level is not kept", "[asset]") {
  asset::options chosen = options_for(small_chain);
  chosen.law = asset::entry_law::monte_carlo;
  chosen.monte_carlo = {.surrogates = 100, .plain_share = true};
  chosen.levels = asset::thresholds(0.99, 0.9);
  chosen.use_float = GENERATE(false, true);
  const asset::result found = asset::analyse(small_chain.trains(1), chosen);
  const auto Q = found.entry_tails.array();
  const auto passes_joint = found.joint_tails.array() < chosen.levels.joint;
  CHECK(((Q - 0.01).abs() < 1e-6 && passes_joint).any());
  CHECK(identical(found.mask(), (Q == 0 && passes_joint).matrix()));
}

TEST_CASE("dithering is uniform, and drops what leaves the window", "[asset][forms]") {
  const asset::bin_grid grid({0, 1}, 0.1);
  constexpr int neurons = 4000;
  const asset::dithered_trains trains(asset::spike_trains(neurons, {0.05}), grid, 0.2);
  viennacl::matrix<bool, column_major> mask(neurons, 10);
  trains.draw(mask, 7, 0);
  const host_mask first = vx::to_eigen(mask);
  const Eigen::RowVectorXd shares = first.cast<double>().colwise().mean();
  CHECK(distance(shares.head(3), Eigen::RowVector3d(0.25, 0.25, 0.125)) < 0.03);
  CHECK(shares.tail(7).sum() == 0);
  trains.draw(mask, 7, 1);
  CHECK_FALSE(identical(vx::to_eigen(mask), first));
  trains.draw(mask, 7, 0);
  CHECK(identical(vx::to_eigen(mask), first));
}

TEST_CASE("dithered trains give the same surrogates after a migration", "[asset][devices]") {
  asset::dithered_trains trains(small_chain.trains(1), asset::bin_grid(small_chain.span(), 0.005),
                                0.02);
  viennacl::matrix<bool, column_major> mask(60, 75);
  trains.draw(mask, 3, 4);
  const host_mask expected = vx::to_eigen(mask);
  CHECK(expected.count() > 200);
  for (const vx::device& each : vx::devices()) {
    vx::migrate(each, trains, mask);
    trains.draw(mask, 3, 4);
    CHECK(identical(vx::to_eigen(mask), expected));
  }
}

TEST_CASE("an analysis names what is wrong before it launches anything", "[asset]") {
  using options = asset::options;
  const auto refuses = [](const char* cause, void (*spoil)(options&, asset::spike_trains&)) {
    options chosen = options_for(small_chain);
    asset::spike_trains trains = small_chain.trains(1);
    spoil(chosen, trains);
    CHECK(cost_of([&] {
            CHECK_THROWS_WITH(asset::analyse(trains, chosen), Catch::Contains(cause));
          }).launches == 0);
  };
#define REFUSES(cause, ...) \
  refuses(cause, [](options& o, [[maybe_unused]] asset::spike_trains& trains) { __VA_ARGS__; })
  REFUSES("overlap", o.window_j = {0.1, 0.2});
  REFUSES("not inside the recording", o.window_i = {0.1, 0.5});
  REFUSES("is larger than a 75 x 75 matrix", o.filter.length = 76);
  REFUSES("below the diagonal", o.filter.length = 39);
  REFUSES("neuron 3 is NaN", o.bin_size = 0.005, trains[3].push_back(not_a_number));
  REFUSES("outside the recording", o.recording.stop = 0.3);
  REFUSES("right unit", o.bin_size = 5e-8);
  REFUSES("right unit", o.bin_size = 5e-8, o.keep_matrices = false);
  REFUSES("must be positive", o.bin_size = 0, o.recording.stop = std::nan(""));
  REFUSES("no bin of 5 s", o.bin_size = 5);
  REFUSES("rate kernel", o.kernel_width = 1);
  REFUSES("rates for 1 neurons", o.rates_i = {{1}});
  REFUSES("working memory", o.working_memory = 1000);
  REFUSES("must be in [0, 1]", o.levels = {});
  REFUSES("with a min_p_value of", o.levels.joint = 1e-20);
  constexpr auto monte_carlo = asset::entry_law::monte_carlo;
  REFUSES("F must be below", o.law = monte_carlo, o.monte_carlo.surrogates = 500);
  REFUSES("Q must be below", o.law = monte_carlo, o.monte_carlo.surrogates = 99);
  REFUSES("in its unit", o.law = monte_carlo,
          o.monte_carlo.given = {asset::spike_trains(60, {120.0})});
  REFUSES("`alpha` must be", o.alpha = 0);
  REFUSES("raise `test_surrogates` to 19 or more", o.test_surrogates = 18);
  REFUSES("max_distance", o.clustering = {});
#undef REFUSES
}
