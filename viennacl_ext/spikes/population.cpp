#include "viennacl_ext/spikes/population.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "viennacl_ext/spikes/monitor.hpp"

namespace viennacl::ext::spikes {
namespace {

using runtime::concat;

template <class T>
void require_valid(std::span<const leaky_neuron> neurons, const population_options& options) {
  const auto require_finite = [](double value, const auto&... name) {
    if (std::abs(value) <= std::numeric_limits<T>::max() / 4) return;
    throw argument_error(concat("simulate: ", name..., " is ", value,
                                ", which is not a number that can be worked with"));
  };
  require_finite(options.threshold, "the threshold");
  require_finite(options.reset, "the reset potential");
  if (!(options.dt_ms > 0)) {
    throw argument_error(concat("simulate: dt must be positive, not ", options.dt_ms));
  }
  for (std::size_t index = 0; index < neurons.size(); ++index) {
    const auto [v0, drive, tau_ms] = neurons[index];
    require_finite(v0, "v0 of neuron ", index);
    require_finite(drive, "the drive of neuron ", index);
    if (!(options.dt_ms <= tau_ms)) {
      throw argument_error(concat("simulate: dt is ", options.dt_ms, " ms, but neuron ", index,
                                  " has a tau of ", tau_ms, " ms; a step that long overshoots"));
    }
  }
}

template <class T>
vector<T> upload_each(std::span<const leaky_neuron> neurons, auto property) {
  std::vector<T> values;
  for (const leaky_neuron& neuron : neurons) {
    values.push_back(static_cast<T>(std::invoke(property, neuron)));
  }
  return bridge::storage<codegen::vector_dimensions>(
      bridge::upload_new(values.data(), {codegen::shape::vector(values.size())}));
}

template <class T>
population_run simulate_in(std::span<const leaky_neuron> neurons,
                           const population_options& options) {
  require_valid<T>(neurons, options);
  vector<T> v = upload_each<T>(neurons, &leaky_neuron::v0);
  const vector<T> drive = upload_each<T>(neurons, &leaky_neuron::drive);
  const vector<T> rate = upload_each<T>(
      neurons, [&](const leaky_neuron& neuron) { return options.dt_ms / neuron.tau_ms; });
  thresholder cells(neurons.size(), options.refractory_steps, options.strategy);
  monitor recording;

  const auto next = where(cells.ready() || !options.hold, v + rate * (lazy(drive) - v), v);
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t step = 0; step < options.steps; ++step) {
    cells.step(v, next, next > options.threshold, options.reset);
    recording.record(cells);
    if (options.progress && (step % 1024 == 0 || step + 1 == options.steps)) {
      options.progress(step + 1);
    }
  }
  finish();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  std::vector<T> potentials(neurons.size());
  bridge::download(bridge::array_of(v), potentials.data(), {});
  return {recording.take(), {potentials.begin(), potentials.end()}, elapsed.count()};
}

}  // namespace

population_run simulate(std::span<const leaky_neuron> neurons, const population_options& options) {
  return options.use_float ? simulate_in<float>(neurons, options)
                           : simulate_in<double>(neurons, options);
}

}  // namespace viennacl::ext::spikes
