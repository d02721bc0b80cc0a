#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/output_files.hpp"
#include "viennacl_ext/io/table_options.hpp"
#include "viennacl_ext/spikes/population.hpp"

/// The files of vx-spikes; docs/files.md has the rules.
namespace viennacl::ext::io {

struct neuron_file {
  std::vector<spikes::leaky_neuron> neurons;
  std::vector<column_use> columns;
};

/// Throws a file_error that names the line and the cause; `name` is for that message.
neuron_file parse_neurons(std::string_view bytes, const std::string& name,
                          const table_options& options = {});

/// A line for each step: the step, the count and the neurons.
void write_spikes_by_step(const byte_sink& write, std::span<const spikes::spike> fired,
                          std::size_t steps);
/// A line for each spike: the neuron and the time in seconds.
void write_spike_times(const byte_sink& write, std::span<const spikes::spike> fired, double dt_ms);

}  // namespace viennacl::ext::io
