#include "support/asset.hpp"

TEST_CASE("spikes on the edges of bins stay there late on the clock", "[asset]") {
  const double start = GENERATE(0.0, 604800.0, -604800.0, 1.7e9);
  // As milliseconds that are read and then divided.
  const auto at = [&](double milliseconds) { return (1000 * start + milliseconds) / 1000; };
  for (const double offset : {0.0, 0.1, 7.0}) {
    const asset::bin_grid grid({at(offset), at(offset + 120)}, 0.003);
    REQUIRE(grid.bins() == 40);
    asset::rate_rows signal(1);
    for (int sample = 0; sample < 1200; ++sample) signal[0].push_back(sample);
    const asset::rate_rows sampled = asset::sampled_rates(signal, at(offset), 1e-4, grid);
    for (std::size_t bin = 0; bin < 40; ++bin) {
      const double edge = offset + 3 * static_cast<double>(bin);
      CHECK(grid.bin_of(at(edge)) == bin);
      CHECK(grid.bin_of(at(edge + 2.99)) == bin);
      CHECK(sampled[0][bin] == 30 * static_cast<double>(bin));
    }
  }
}

TEST_CASE("bins that doubles cannot tell apart are refused", "[asset]") {
  CHECK_THROWS_WITH(asset::bin_grid({1.7e12, 1.7e12 + 1}, 0.003), Catch::Contains("nearer origin"));
}

TEST_CASE("a spike on the edge between two windows belongs to the second", "[asset]") {
  const double edge = 3 * 0.1;  // A little more than 0.3.
  const asset::bin_grid before({0, edge}, 0.01), after({edge, 2 * edge}, 0.01);
  CHECK(before.bin_of(0.3) == before.bins());
  CHECK(after.bin_of(0.3) == 0);
  CHECK(after.bin_of(0.2999) == after.bins());
  CHECK(asset::bin_grid({0, 1}, 0.01, 0).bin_of(-1e-17) == 100);
}

TEST_CASE("windows and the recording may differ by rounding", "[asset]") {
  const asset::spike_trains trains{{0.3, 0.7}};
  asset::options chosen{.recording = {3 * 0.1, 0.9},
                        .window_i = {{0.3, 6 * 0.1}},
                        .window_j = {{0.6, 0.9}},
                        .filter = {7, 2, 3},
                        .levels = asset::thresholds(0.99),
                        .clustering = {5, 3, 5}};
  CHECK_FALSE(asset::problem(trains, chosen).symmetric);
  chosen.window_j = {3 * 0.1, 0.6};
  CHECK(asset::problem(trains, chosen).symmetric);
}
