#pragma once

#include <vector>

#include "viennacl_ext/asset/analysis.hpp"
#include "viennacl_ext/io/sequence_table.hpp"
#include "viennacl_ext/io/spike_trains.hpp"

namespace examples {

namespace vx = viennacl::ext;

/// All that vx-asset's files are made from.
struct asset_outcome {
  asset_outcome(vx::io::recorded_trains spikes, const vx::asset::options& chosen,
                vx::io::time_unit users_unit)
      : recorded(std::move(spikes)),
        unit(std::move(users_unit)),
        found(vx::asset::analyse(recorded.trains, chosen)),
        grid_i(chosen.window_i.value(), chosen.bin_size, chosen.bin_tolerance),
        grid_j(chosen.window_j.value(), chosen.bin_size, chosen.bin_tolerance) {
    for (const vx::asset::sequence& each : found.sequences)
      sequences.push_back(found.candidate_of(each));
  }

  /// The time at which a bin starts, in the user's unit.
  std::string edge_text(const vx::asset::bin_grid& grid, std::size_t bin) const {
    return unit.text_of(grid.edge(bin), grid.bin_size());
  }

  vx::io::recorded_trains recorded;
  vx::io::time_unit unit;
  vx::asset::result found;
  vx::asset::bin_grid grid_i, grid_j;
  std::vector<vx::asset::candidate> sequences;  ///< with their p-values
};

}  // namespace examples
