// vx-asset: finds sequences of synchronous spikes that occur twice.

#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <numeric>

#include "asset_advice.hpp"
#include "asset_settings.hpp"
#include "viennacl_ext/asset/synfire.hpp"
#ifdef VIENNACL_EXT_WITH_MPI
#include "viennacl_ext/asset/mpi.hpp"
#endif

namespace {

namespace vx = viennacl::ext;

/// Starting MPI in a lone process is slow, and fails on some machines.
bool is_an_mpi_rank() {
  return std::ranges::any_of(std::array{"OMPI_COMM_WORLD_SIZE", "PMI_RANK", "PMIX_RANK"},
                             std::getenv);
}

/// This process among those that mpirun started, if it did.
struct job {
  explicit job(const std::optional<std::string>& selector)
      : device(selector ? vx::use_device(*selector) : vx::use_device()) {
    if (!is_an_mpi_rank()) return;
#ifdef VIENNACL_EXT_WITH_MPI
    MPI_Init(nullptr, nullptr);
    processes = vx::asset::ranks_of(MPI_COMM_WORLD);
    device = vx::asset::use_device_of_rank(MPI_COMM_WORLD, device);
#else
    throw vx::argument_error("it was started by mpirun, but built without MPI");
#endif
  }

  /// A rank that fails does not come here, and so makes mpirun end the others.
  static void finish() {
#ifdef VIENNACL_EXT_WITH_MPI
    if (is_an_mpi_rank()) MPI_Finalize();
#endif
  }

  vx::device device;
  vx::asset::process_group processes;
};

void print_outcome(const examples::asset_outcome& outcome, examples::run_output& output) {
  const vx::asset::result& found = outcome.found;
  const auto print_window = [&](std::string_view name, const vx::asset::bin_grid& grid) {
    output.print(name, outcome.edge_text(grid, 0), outcome.edge_text(grid, grid.bins()));
  };
  output.print_columns(outcome.recorded.columns);
  output.print("neurons", outcome.recorded.trains.size());
  print_window("window_i", outcome.grid_i);
  print_window("window_j", outcome.grid_j);
  output.print("bins", found.rows, found.columns);
  output.print("kept_entries", found.kept.size());
  output.print("clusters", found.clusters);
  output.print("candidates", found.candidates.size());
  output.print("test_surrogates", found.test_surrogates);
  output.print("sequences", found.sequences.size());
  output.print("compute_seconds", found.compute_seconds);
}

void run(const examples::asset_settings& settings, examples::run_output& output) {
  const vx::asset::synfire_recording generated{.bin_size = settings.bin_size()};
  vx::io::recorded_trains recorded;
  if (settings.spikes) {
    recorded = settings.read_trains(*settings.spikes, output);
  } else {
    recorded = {generated.trains(settings.seed()), std::vector<std::int64_t>(generated.neurons)};
    std::iota(recorded.ids.begin(), recorded.ids.end(), 0);
  }
  vx::asset::options options = settings.options_for(recorded.trains);

  const job own(settings.device);
  const bool leads = own.processes.rank == 0;
  options.monte_carlo.processes = own.processes;
  options.keep_matrices = options.keep_matrices && leads;
  if (leads && isatty(STDERR_FILENO) != 0) {
    options.progress = [](std::string_view stage, std::size_t done, std::size_t total) {
      std::cerr << stage << ' ' << done << " of " << total << (done == total ? "\n" : "\r");
    };
  }
  settings.protect_inputs(output);
  std::optional<examples::asset_files> files;
  if (leads && settings.out) {
    const vx::asset::problem asked(recorded.trains, options);
    files.emplace(output, *settings.out, settings.matrices(), asked.rows() * asked.columns());
  }

  const auto outcome = std::make_shared<const examples::asset_outcome>(std::move(recorded), options,
                                                                       settings.unit());
  job::finish();
  if (!leads) return;
  if (files) files->add(outcome);
  output.print("device", own.device.name);
  output.print("precision", outcome->found.in_float ? "float" : "double");
  output.print("ranks", own.processes.size);
  print_outcome(*outcome, output);
  if (!settings.spikes)
    output.print("planted_chain",
                 generated.is_among(outcome->found.sequences) ? "found" : "missed");
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Finds sequences of synchronous spikes that occur twice (ASSET).");
  examples::asset_settings settings(app);
  return examples::run_program(app, argc, argv, [&](auto& output) { run(settings, output); });
} catch (const vx::error& failure) {
  return examples::report_failure("vx-asset",
                                  vx::error(examples::with_asset_flags(failure.what())));
} catch (const std::exception& failure) {
  return examples::report_failure("vx-asset", failure);
}
