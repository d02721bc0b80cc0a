#include "summary.hpp"

#include <algorithm>
#include <cstdio>

namespace bench {

bool summary::ReportContext(const Context& /*context*/) {
  std::printf("%-22s %10s %8s %8s %8s %10s %9s %7s %7s %6s\n", "", "ms", "x first", "GB/s",
              "of copy", "extra MiB", "launches", "allocs", "builds", "waits");
  return true;
}

void summary::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.family_index < printed_) continue;
    if (run.counters.empty() || run.repetitions <= 1 || run.aggregate_name == "median")
      waiting_.emplace(run.family_index, run);
  }
  // Interleaved benchmarks end in any order.
  for (; waiting_.contains(printed_); ++printed_) print(waiting_.extract(printed_).mapped());
}

void summary::print(const Run& run) {
  const std::string& name = run.run_name.function_name;
  if (run.counters.empty()) {
    std::printf("%s failed\n", name.c_str());
    failed_ = true;
    return;
  }
  const double seconds =
      run.GetAdjustedRealTime() / benchmark::GetTimeUnitMultiplier(run.time_unit);
  const std::size_t slash = name.rfind('/');
  if (name.substr(0, slash) != work_) {
    work_ = name.substr(0, slash);
    first_seconds_ = seconds;
    std::printf("%s\n", work_.c_str());
  }
  const auto counter = [&](const char* key) { return run.counters.at(key).value; };
  const double rate = counter("traffic_bytes") / seconds;
  if (work_.starts_with("copy")) copy_bytes_per_second_ = std::max(copy_bytes_per_second_, rate);

  std::printf("  %-20s %10.4f %8.2f ", name.substr(slash + 1).c_str(), seconds * 1e3,
              seconds / first_seconds_);
  if (rate > 0 && copy_bytes_per_second_ > 0) {
    std::printf("%8.1f %7.0f%%", rate / 1e9, 100 * rate / copy_bytes_per_second_);
  } else {
    std::printf("%17s", "");
  }
  std::printf(" %10.1f", counter("extra_bytes") / (1 << 20));
  if (counter("launches") > 0) {
    std::printf(" %9.3g %7.3g %7.3g %6.3g", counter("launches"), counter("allocations"),
                counter("builds"), counter("waits"));
  }
  std::printf("\n");
  std::fflush(stdout);
}

}  // namespace bench
