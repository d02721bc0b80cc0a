#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "viennacl_ext/primitives/compaction.hpp"
#include "viennacl_ext/spikes/spike.hpp"

/// Leaky integrate-and-fire neurons without synapses: dv/dt = (drive - v) / tau, by forward Euler.
namespace viennacl::ext::spikes {

struct leaky_neuron {
  double v0 = 0, drive = 0, tau_ms = 1;
};

struct population_options {
  std::size_t steps = 1000;
  double dt_ms = 0.1;
  double threshold = 1;
  double reset = 0;
  std::size_t refractory_steps = 0;
  bool hold = false;  ///< a refractory neuron's potential stands still
  bool use_float = false;
  compaction strategy = compaction::ordered;
  /// Called now and then with the number of steps enqueued.
  std::function<void(std::size_t)> progress = nullptr;
};

struct population_run {
  std::vector<spike> spikes;
  std::vector<double> final_potentials;
  double compute_seconds = 0;  ///< of all steps, with the building of their kernels
};

/// Runs on the current device. Throws an argument_error for values that cannot be simulated.
population_run simulate(std::span<const leaky_neuron> neurons, const population_options& options);

}  // namespace viennacl::ext::spikes
