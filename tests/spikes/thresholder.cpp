#include "support/lists.hpp"
#include "viennacl_ext/spikes.hpp"

namespace {

using vx::spikes::spike;

constexpr int cell_count = 70;
constexpr int izhikevich_steps = 120;

/// Izhikevich (2003), with a current, a peak and a refractory period for each neuron.
struct izhikevich {
  Eigen::ArrayXd v = Eigen::ArrayXd::Constant(cell_count, -65);
  Eigen::ArrayXd u = 0.2 * v;
  Eigen::ArrayXd current = Eigen::ArrayXd::LinSpaced(cell_count, 0, 60);
  Eigen::ArrayXd peak = Eigen::ArrayXd::LinSpaced(cell_count, 30, 20);
  Eigen::ArrayXi period = Eigen::ArrayXi::LinSpaced(cell_count, 0, 6);

  static auto next_v(const auto& v, const auto& u, const auto& current) {
    return v + 0.5 * (0.04 * v * v + 5 * v + 140 - u + current);
  }
  static auto next_u(const auto& v, const auto& u) { return u + 0.01 * (0.2 * v - u); }

  std::vector<spike> on_host() {
    std::vector<spike> spikes;
    std::vector<int> last(cell_count, -1000);
    for (int step = 0; step < izhikevich_steps; ++step) {
      for (int i = 0; i < cell_count; ++i) {
        const bool ready = step - last[i] >= period[i];
        std::tie(v[i], u[i]) =
            std::pair(ready ? next_v(v[i], u[i], current[i]) : v[i], next_u(v[i], u[i]));
        if (!ready || v[i] <= peak[i]) continue;
        spikes.push_back({last[i] = step, i});
        v[i] = -65;
        u[i] += 8;
      }
    }
    return spikes;
  }
};

}  // namespace

TEST_CASE("Izhikevich neurons spike as on the host, with the reset fused or apart",
          "[spikes][forms][lengthy]") {
  const auto [strategy, apart] =
      GENERATE(table<vx::compaction, bool>({{vx::compaction::ordered, false},
                                            {vx::compaction::fastest, false},
                                            {vx::compaction::global_atomics, true}}));
  izhikevich host;
  auto v = vx::to_device(host.v);
  auto u = vx::to_device(host.u);
  vx::spikes::thresholder cells(cell_count, vx::to_device(host.period), strategy);
  vx::spikes::monitor recording(112);  // Full every 7 steps.
  const auto next_v = vx::where(
      cells.ready(), izhikevich::next_v(vx::lazy(v), vx::lazy(u), vx::to_device(host.current)), v);
  const auto next_u = izhikevich::next_u(vx::lazy(v), vx::lazy(u));
  const auto condition = next_v > vx::to_device(host.peak);
  for (int step = 0; step < izhikevich_steps; ++step) {
    if (apart) {
      cells.threshold(vx::tie(v, u), std::tuple(next_v, next_u), condition);
      cells.reset(vx::tie(v, u), std::tuple(-65, vx::lazy(u) + 8));
    } else {
      cells.step(vx::tie(v, u), std::tuple(next_v, next_u), condition, std::tuple(-65, next_u + 8));
    }
    recording.record(cells);
  }
  const std::vector<spike> expected = host.on_host();
  CHECK(expected.size() > 200);
  CHECK((recording.spikes() == expected));
  CHECK(distance(vx::to_eigen(u), host.u) < 1e-9);
  CHECK(vx::to_eigen(cells.last_spikes())[expected.back().neuron] == expected.back().step);
}

TEST_CASE("a step takes two launches, or one in any order, and never waits",
          "[spikes][forms][lengthy]") {
  for (const auto strategy : {vx::compaction::ordered, vx::compaction::fastest}) {
    viennacl::vector<float> v = vx::uniform(10'000, {});
    vx::spikes::thresholder cells(10'000, 5, strategy);
    const auto step = [&] { cells.step(v, vx::lazy(v) + 0.1, vx::lazy(v) > 0.9, 0); };
    step();
    const vx::counters cost = cost_of(step);
    CHECK(cost.launches == (strategy == vx::compaction::ordered ? 2 : 1));
    CHECK(cost.waits + cost.allocations + new_kernels(cost) == 0);
    CHECK(vx::count(cells.spiked()) == cells.spikes().count());
  }
}

TEST_CASE("the spike space is Brian2's, and a NaN does not spike", "[spikes][forms]") {
  const auto v = device_vector({2.F, not_a_number, 1.F, infinity});
  vx::spikes::thresholder cells(4, 2);
  const auto space = [&] {
    cells.threshold(vx::lazy(v) > 1);
    return entries_of(cells.spike_space());
  };
  const std::vector<int> first = space();
  CHECK(std::vector{first.at(0), first.at(1), first.at(4)} == std::vector{0, 3, 2});
  CHECK(first.size() == 5);
  CHECK(space().back() == 0);
  CHECK(space().back() == 2);
}

TEST_CASE("neighbours may be read in an update", "[spikes][forms]") {
  auto v = device_vector({1, 0, 0, 0});
  vx::spikes::thresholder cells(4, 0, vx::compaction::fastest);
  const auto passed_on = vx::gather(v, (vx::indices(4) + 3) % 4);
  for (int step = 1; step <= 5; ++step) {
    cells.threshold(v, passed_on, passed_on > 0);
    CHECK(entries_of(cells.spikes()) == std::vector{step % 4});
  }
}

TEST_CASE("a thresholder and its monitor migrate in mid-run", "[devices]") {
  vx::spikes::thresholder cells(2, 2);
  vx::spikes::monitor recording;
  for (std::size_t step = 0; step < 3; ++step) {
    vx::migrate(vx::devices()[step % vx::devices().size()], cells, recording);
    cells.threshold(vx::broadcast(true, 2));
    recording.record(cells);
  }
  CHECK((recording.take() == std::vector<spike>{{0, 0}, {0, 1}, {2, 0}, {2, 1}}));
  CHECK(recording.spikes().empty());
}

TEST_CASE("mistakes with neurons are refused", "[spikes]") {
  using vx::spikes::thresholder;
  CHECK_THROWS_AS(thresholder(3, -1), vx::argument_error);
  CHECK_THROWS_AS(thresholder(2, device_vector({1, -1})), vx::argument_error);
  CHECK_THROWS_WITH(thresholder(3, device_vector({1, 2})),
                    mentions("3 neurons, but 2 refractory periods"));
  CHECK_THROWS_AS(thresholder(std::size_t{1} << 31), vx::shape_error);
  thresholder cells(3);
  vx::spikes::monitor recording;
  CHECK_THROWS_AS(cells.threshold(vx::indices(4)), vx::shape_error);
  CHECK_THROWS_WITH(recording.record(cells), mentions("no step yet"));
  CHECK(recording.spikes().empty());

  thresholder nobody(0);
  nobody.threshold(vx::indices(0));
  recording.record(nobody);
  CHECK_THROWS_WITH(recording.record(nobody), mentions("recorded already"));
  CHECK(recording.spikes().empty());
}
