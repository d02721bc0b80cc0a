// vx-bench: times this library beside its peers and the device's copy bandwidth.

#include <algorithm>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "harness.hpp"
#include "summary.hpp"

int main(int argc, char** argv) try {
  namespace vx = viennacl::ext;
  std::optional<std::string> selector;
  std::optional<std::size_t> size;
  CLI::App app("Times viennacl_ext beside its peers and the device's copy bandwidth.");
  app.add_option("--device", selector, "An index, gpu, cpu or part of a name");
  app.add_option("--size", size,
                 "Side of the large matrices (default: 8192, or 16384 on a GPU of 24 GB)")
      ->check(CLI::Range(1, 16384));
  app.allow_extras()->footer(
      "Google Benchmark's options apply too, such as --benchmark_filter=REGEX.");
  CLI11_PARSE(app, argc, argv);

  std::vector<std::string> options = app.remaining();
  const bool own_format = std::ranges::none_of(
      options, [](const std::string& option) { return option.starts_with("--benchmark_format"); });
  // Later options override these. From 1.8 on, Google Benchmark wants a unit after the time.
  options.insert(options.begin(), {argv[0], "--benchmark_repetitions=5",
                                   "--benchmark_min_time=0.1" BENCHMARK_TIME_UNIT});
  std::vector<char*> arguments;
  arguments.reserve(options.size());
  for (std::string& option : options) arguments.push_back(option.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 1;

  const vx::device& device = selector ? vx::use_device(*selector) : vx::use_device();
  benchmark::AddCustomContext("device", device.name);
  benchmark::AddCustomContext("device_kind", std::string(name_of(device.kind)));
  const bool large_gpu =
      device.kind == vx::device_kind::gpu && device.memory_bytes > 20'000'000'000;
  bench::add_sections(
      {device.kind == vx::device_kind::cpu, size.value_or(large_gpu ? 16384 : 8192)});

  if (!own_format) return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
  std::cout << "device " << device << std::endl;
  bench::summary table;
  return benchmark::RunSpecifiedBenchmarks(&table) > 0 && !table.failed() ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "vx-bench: " << failure.what() << '\n';
  return 1;
}
