#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "asset_outcome.hpp"
#include "picture.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace examples {

/// The colours of the sequences, in their order. Later ones take them again.
inline constexpr std::array<colour, 7> sequence_colours{{{200, 30, 30},
                                                         {20, 90, 200},
                                                         {0, 140, 70},
                                                         {230, 140, 0},
                                                         {140, 50, 170},
                                                         {0, 160, 170},
                                                         {110, 70, 30}}};

/// Draws a window's spikes in grey, and over them those of the sequences in their colours. Time
/// runs to the right, and neurons upwards.
class window_raster {
 public:
  window_raster(picture& canvas, const area& place, const asset_outcome& outcome,
                const vx::asset::bin_grid& grid, const std::string& axis)
      : canvas_(canvas), place_(place), outcome_(outcome), grid_(grid) {
    for (std::size_t neuron = 0; neuron < neurons(); ++neuron) {
      for (const double time : outcome.recorded.trains[neuron]) {
        if (const std::size_t bin = grid.bin_of(time); bin < grid.bins())
          dot(neuron, bin, 2, {170, 170, 170});
      }
    }
    using vx::runtime::concat;
    const auto [left, top, width, height] = place;
    canvas.frame(place);
    canvas.write(outcome.edge_text(grid, 0), left, top + height + 10, 0);
    canvas.write(outcome.edge_text(grid, grid.bins()), left + width, top + height + 10, 1);
    canvas.write(concat(axis, " (", outcome.unit.name, ')'), left + width / 2, top + height + 35,
                 0.5);
    canvas.write(concat(outcome.recorded.ids.back()), left - 10, top, 1);
    canvas.write(concat(outcome.recorded.ids.front()), left - 10, top + height - 14, 1);
    canvas.write("neuron", left - 10, top + height / 2, 1);
  }

  /// `bin` says which of an event's two bins lies in this window.
  void mark(std::uint32_t vx::asset::entry::*bin) {
    for (std::size_t at = 0; at < outcome_.sequences.size(); ++at) {
      for (const auto& [bins, members] : outcome_.sequences[at].events) {
        for (const std::uint32_t neuron : members)
          dot(neuron, bins.*bin, 5, sequence_colours[at % sequence_colours.size()]);
      }
    }
  }

 private:
  std::size_t neurons() const { return outcome_.recorded.trains.size(); }

  /// It is at least `size` pixels each way.
  void dot(std::size_t neuron, std::size_t bin, int size, colour paint) {
    const auto share = [](int pixels, std::size_t part, std::size_t whole) {
      return static_cast<int>(static_cast<std::size_t>(pixels) * part / whole);
    };
    const int tall = std::max(share(place_.height, 1, neurons()), size);
    const int above_bottom =
        share(place_.height - tall, neuron, std::max<std::size_t>(neurons() - 1, 1));
    canvas_.paint(place_.left + share(place_.width - size, 2 * bin + 1, 2 * grid_.bins()),
                  place_.top + place_.height - tall - above_bottom, size, tall, paint);
  }

  picture& canvas_;
  area place_;
  const asset_outcome& outcome_;
  const vx::asset::bin_grid& grid_;
};

}  // namespace examples
