// vx-asset: finds sequences of synchronous spikes that occur twice.

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <iostream>
#include <numeric>

#include "asset_settings.hpp"
#include "asset_summary.hpp"
#include "viennacl_ext/asset/synfire.hpp"
#ifdef VIENNACL_EXT_WITH_MPI
#include "viennacl_ext/asset/mpi.hpp"
#endif

namespace {

namespace vx = viennacl::ext;
using vx::asset::result;
using vx::runtime::concat;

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

std::string matrix_text(const auto& values) {
  std::string text;
  for (Eigen::Index row = 0; row < values.rows(); ++row) {
    for (Eigen::Index column = 0; column < values.cols(); ++column)
      text += concat(+values(row, column), column + 1 < values.cols() ? ' ' : '\n');
  }
  return text;
}

using output_files = std::map<std::string, std::function<std::string(const result&)>>;

output_files outputs(bool with_matrices, const std::vector<std::int64_t>& ids) {
  output_files files{{"sse.txt", [&ids](const result& found) {
                        return vx::io::sequence_lines(found.sequences, ids);
                      }}};
  if (!with_matrices) return files;
  files["imat.txt"] = [](const result& found) { return matrix_text(found.intersection); };
  files["ptail.txt"] = [](const result& found) { return matrix_text(found.entry_tails); };
  files["jtail.txt"] = [](const result& found) { return matrix_text(found.joint_tails); };
  files["pmat.txt"] = [](const result& found) {
    return matrix_text(1 - found.entry_tails.array());
  };
  files["jmat.txt"] = [](const result& found) {
    return matrix_text(1 - found.joint_tails.array());
  };
  files["mask.txt"] = [](const result& found) { return matrix_text(found.mask()); };
  files["cmat.txt"] = [](const result& found) { return matrix_text(found.cluster_matrix()); };
  files["summary.png"] = [](const result& found) { return examples::asset_summary(found).png(); };
  return files;
}

void run(const examples::asset_settings& settings) {
  const vx::asset::synfire_recording generated{.bin_size = settings.bin_size()};
  vx::io::recorded_trains recorded;
  if (settings.spikes) {
    recorded = settings.read_trains(*settings.spikes);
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
  const std::filesystem::path folder = settings.out.value_or("");
  const output_files files =
      leads && settings.out ? outputs(options.keep_matrices, recorded.ids) : output_files();
  std::error_code failure;
  if (!files.empty()) std::filesystem::create_directories(folder, failure);
  if (failure) {
    throw vx::file_error("cannot make the folder " + folder.string() + ": " + failure.message());
  }
  for (const auto& file : files) settings.check_output(folder / file.first);
  if (files.size() == 1 && std::filesystem::exists(folder / "cmat.txt")) {
    throw vx::argument_error(folder.string() +
                             " holds another run's matrices, which would not match the new "
                             "sse.txt; choose another folder");
  }

  const result found = vx::asset::analyse(recorded.trains, options);
  job::finish();
  if (!leads) return;
  for (const auto& [name, contents] : files) vx::io::write_file(folder / name, contents(found));
  std::cout << concat(
      "device ", own.device.name, "\nprecision ", found.in_float ? "float" : "double", "\nranks ",
      own.processes.size, "\nneurons ", recorded.trains.size(), "\nbins ", found.rows, ' ',
      found.columns, "\nkept_entries ", found.kept.size(), "\nclusters ", found.clusters,
      "\nsequences ", found.sequences.size(), "\ncompute_seconds ", found.compute_seconds, '\n');
  if (!settings.spikes)
    std::cout << "planted_chain " << (generated.is_among(found.sequences) ? "found" : "missed")
              << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Finds sequences of synchronous spikes that occur twice (ASSET).");
  examples::asset_settings settings(app);
  CLI11_PARSE(app, argc, argv);
  run(settings);
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "vx-asset: " << failure.what() << '\n';
  return 1;
}
