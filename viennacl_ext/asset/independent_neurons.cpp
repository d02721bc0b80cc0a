#include "viennacl_ext/asset/independent_neurons.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "viennacl_ext/runtime/fraction.hpp"

namespace viennacl::ext::asset {
namespace {

/// For 30 ms, twice in a second.
bool is_responding(double time) {
  const double since_stimulus = std::fmod(time, 0.48) - 0.2;
  return since_stimulus >= 0 && since_stimulus < 0.03;
}

constexpr std::array<independent_neurons, 7> kinds{{
    {.name = "steady", .seconds = 5, .rate = [](double, double) { return 15.0; }},
    {.name = "responses",
     .rate = [](double, double time) { return is_responding(time) ? 60.0 : 10.0; }},
    {.name = "rhythm",
     .seconds = 2,
     .rate = [](double,
                double time) { return 15 + 14 * std::sin(2 * std::numbers::pi * 20 * time); }},
    {.name = "unequal",
     .rate = [](double place,
                double time) { return std::pow(40, place) * (is_responding(time) ? 6 : 1); }},
    {.name = "bursts",
     .seconds = 2,
     .rate = [](double, double) { return 5.0; },
     .burst_spikes = 3,
     .burst_interval = 0.004},
    {.name = "refractory",
     .rate = [](double, double time) { return is_responding(time) ? 120.0 : 15.0; },
     .refractory_period = 0.005},
    {.name = "groups",
     .rate =
         [](double place, double time) {
           const double latency = 0.03 * std::floor(3 * place);
           return place < 2.0 / 3 && is_responding(time - latency) ? 80.0 : 10.0;
         }},
}};

}  // namespace

spike_trains independent_neurons::trains(std::uint64_t seed) const {
  constexpr double highest_rate = 250;
  std::mt19937_64 random(seed);
  const auto uniform = [&] { return runtime::fraction_of(random()); };
  const double shift = 0.03 * uniform();
  spike_trains all(neurons);
  for (std::size_t neuron = 0; neuron < neurons; ++neuron) {
    const double place = static_cast<double>(neuron) / static_cast<double>(neurons);
    double time = 0;
    // Spikes at the highest rate, thinned to the neuron's own.
    while ((time -= std::log1p(-uniform()) / highest_rate) < seconds) {
      if (uniform() * highest_rate >= rate(place, time + shift)) continue;
      double spike = time;
      for (std::size_t count = 0; count < burst_spikes && spike < seconds; ++count) {
        all[neuron].push_back(spike);
        spike += burst_interval * (0.75 + 0.5 * uniform());
      }
      time += refractory_period;
    }
  }
  return all;
}

std::span<const independent_neurons> independent_kinds() { return kinds; }

}  // namespace viennacl::ext::asset
