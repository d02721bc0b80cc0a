#include "harness.hpp"

#include <chrono>
#include <iostream>
#include <map>
#include <stdexcept>

namespace bench {
namespace {

/// Calls are enqueued in batches of about this long, so that the final wait does not count.
constexpr std::chrono::duration<double> batch_time(0.01);

void run(const trial& timed, benchmark::IterationCount calls) {
  for (benchmark::IterationCount call = 0; call < calls; ++call) timed.call();
  vx::finish();
}

/// Builds the kernels, checks the result, and returns how many calls make a batch.
benchmark::IterationCount warm_up(const trial& timed) {
  run(timed, 1);
  if (timed.is_right && !timed.is_right()) throw std::runtime_error("the result is wrong");
  const auto start = std::chrono::steady_clock::now();
  run(timed, 1);
  return static_cast<benchmark::IterationCount>(batch_time /
                                                (std::chrono::steady_clock::now() - start)) +
         1;
}

void measure(benchmark::State& state, const trial& timed, benchmark::IterationCount batch) {
  const vx::counters before = vx::statistics();
  std::uint64_t batches = 0;
  for (; state.KeepRunningBatch(batch); ++batches) run(timed, batch);
  const vx::counters used = vx::statistics() - before;

  const auto per_call = [](std::uint64_t count) {
    return benchmark::Counter(static_cast<double>(count), benchmark::Counter::kAvgIterations);
  };
  state.counters["launches"] = per_call(used.launches);
  state.counters["allocations"] = per_call(used.allocations);
  state.counters["builds"] = per_call(used.builds + used.cache_loads);
  state.counters["waits"] = per_call(used.waits - batches);
  state.counters["traffic_bytes"] = static_cast<double>(timed.traffic_bytes);
  state.counters["extra_bytes"] = static_cast<double>(timed.extra_bytes);
}

auto& sections() {
  static std::multimap<int, void (*)(const machine&)> by_rank;
  return by_rank;
}

}  // namespace

section::section(int rank, void (*add_all)(const machine&)) noexcept {
  sections().emplace(rank, add_all);
}

void add_sections(const machine& target) {
  for (const auto& [rank, add_all] : sections()) add_all(target);
}

void add(const std::string& work, const std::string& way, std::function<trial()> prepare) {
  const auto body = [prepare = std::move(prepare),
                     batch =
                         std::make_shared<benchmark::IterationCount>(0)](benchmark::State& state) {
    // Google Benchmark comes back for each repetition; the trial is kept until the next one starts.
    static const void* prepared_by = nullptr;
    static auto& current = *new trial;
    try {
      if (prepared_by != &prepare) {
        current = {};
        current = prepare();
        // Repetitions that are interleaved with others must still make equally many calls.
        const benchmark::IterationCount fitting = warm_up(current);
        if (*batch == 0) *batch = fitting;
        prepared_by = &prepare;
      }
      measure(state, current, *batch);
    } catch (const std::exception& failure) {
      std::cerr << "vx-bench: " << failure.what() << '\n';
      state.SkipWithError(failure.what());
    }
  };
  benchmark::RegisterBenchmark((work + "/" + way).c_str(), body)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

std::shared_ptr<void>& shared_data(const std::string& name) {
  static std::string latest;
  static auto& data = *new std::shared_ptr<void>;
  if (std::exchange(latest, name) != name) data.reset();
  return data;
}

}  // namespace bench
