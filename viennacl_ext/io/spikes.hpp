#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/spikes/population.hpp"

/// The files of vx-spikes; docs/spikes.md has the formats.
namespace viennacl::ext::io {

/// Throws a file_error that names the line and the cause; `name` is for that message.
std::vector<spikes::leaky_neuron> parse_neurons(std::string_view text, const std::string& name);

/// A line for each step: the step, the count and the neurons.
std::string spikes_by_step(std::span<const spikes::spike> fired, std::size_t steps);
/// A line for each spike: the neuron and the time in seconds.
std::string spike_trains(std::span<const spikes::spike> fired, double dt_ms);

}  // namespace viennacl::ext::io
