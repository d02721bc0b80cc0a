// vx-spikes: simulates leaky integrate-and-fire neurons and writes their spikes.

#include "viennacl_ext/io/spikes.hpp"

#include <unistd.h>

#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "options.hpp"
#include "program.hpp"
#include "raster.hpp"
#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/io/matrix_output.hpp"

namespace {

namespace vx = viennacl::ext;
using vx::io::byte_sink;

struct settings {
  std::string neurons, strategy = "ordered";
  std::optional<std::string> device, out, trains, potentials, raster;
  vx::io::table_options table;
  vx::spikes::population_options population;
};

const std::map<std::string, vx::compaction>& strategies() {
  static const std::map<std::string, vx::compaction> named{
      {"ordered", vx::compaction::ordered},
      {"fastest", vx::compaction::fastest},
      {"local-atomics", vx::compaction::local_atomics},
      {"global-atomics", vx::compaction::global_atomics}};
  return named;
}

void declare_options(CLI::App& app, settings& chosen) {
  const CLI::Validator whole_number(examples::as_whole_number, "");
  vx::spikes::population_options& population = chosen.population;
  app.add_option("NEURONS", chosen.neurons, "A neuron on each line: v0 drive tau_ms")->required();
  app.add_option("--device", chosen.device, "An index, gpu, cpu or part of a name");
  examples::declare_table_options(app, chosen.table, "v0, drive and tau_ms");
  app.add_option("--out", chosen.out, "Write a line for each step: step, count, neurons");
  app.add_option("--trains", chosen.trains, "Write a line for each spike: neuron, time in seconds");
  app.add_option("--potentials", chosen.potentials, "Write each neuron's final potential");
  app.add_option("--raster", chosen.raster, "Draw the spikes in this PNG file");
  app.add_flag("--hold", population.hold, "A refractory neuron's potential stands still");
  app.add_flag("--float", population.use_float, "Compute in float rather than double");
  app.option_defaults()->always_capture_default();
  app.add_option("--steps", population.steps, "Time steps")->transform(whole_number);
  app.add_option("--dt-ms", population.dt_ms, "Length of a step");
  app.add_option("--threshold", population.threshold, "A potential above this spikes");
  app.add_option("--reset", population.reset, "The potential after a spike");
  app.add_option("--refractory-steps", population.refractory_steps,
                 "Shortest interval between spikes")
      ->transform(whole_number);
  app.add_option("--strategy", chosen.strategy, "How each step's spikes are listed")
      ->check(CLI::IsMember(strategies()));
}

void run(settings chosen, examples::run_output& output) {
  output.expect_all({chosen.neurons},
                    {chosen.out, chosen.trains, chosen.potentials, chosen.raster});
  const auto [neurons, columns] =
      vx::io::parse_neurons(vx::io::read_file(chosen.neurons), chosen.neurons, chosen.table);
  const vx::device& device = chosen.device ? vx::use_device(*chosen.device) : vx::use_device();
  vx::spikes::population_options& options = chosen.population;
  options.strategy = strategies().at(chosen.strategy);
  if (isatty(STDERR_FILENO) != 0) {
    options.progress = [steps = options.steps](std::size_t done) {
      std::cerr << "step " << done << " of " << steps << (done == steps ? "\n" : "\r");
    };
  }
  const auto result =
      std::make_shared<const vx::spikes::population_run>(vx::spikes::simulate(neurons, options));

  if (chosen.out) {
    output.add(*chosen.out, [=](const byte_sink& write) {
      vx::io::write_spikes_by_step(write, result->spikes, options.steps);
    });
  }
  if (chosen.trains) {
    output.add(*chosen.trains, [=](const byte_sink& write) {
      vx::io::write_spike_times(write, result->spikes, options.dt_ms);
    });
  }
  if (chosen.potentials) {
    output.add(*chosen.potentials, [=](const byte_sink& write) {
      const std::vector<double>& v = result->final_potentials;
      write("# v after the last step\n");
      vx::io::write_text_matrix(write, v.size(), 1, [&](std::size_t neuron) { return v[neuron]; });
    });
  }
  if (chosen.raster) {
    output.add(*chosen.raster, [=](const byte_sink& write) {
      write(examples::raster_png(result->spikes, result->final_potentials.size(), options.steps,
                                 options.dt_ms));
    });
  }
  output.print("device", device.name);
  output.print_columns(columns);
  output.print("neurons", neurons.size());
  output.print("steps", options.steps);
  output.print("spikes", result->spikes.size());
  output.print("compute_seconds", result->compute_seconds);
}

}  // namespace

int main(int argc, char** argv) try {
  settings chosen;
  CLI::App app("Simulates leaky integrate-and-fire neurons and writes their spikes.");
  declare_options(app, chosen);
  return examples::run_program(app, argc, argv, [&](auto& output) { run(chosen, output); });
} catch (const std::exception& failure) {
  return examples::report_failure("vx-spikes", failure);
}
