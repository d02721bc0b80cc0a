#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "picture.hpp"
#include "viennacl_ext/runtime/text.hpp"
#include "viennacl_ext/spikes/spike.hpp"

namespace examples {

/// A dot for each spike: time runs to the right, and neurons upwards.
inline std::string raster_png(std::span<const viennacl::ext::spikes::spike> spikes,
                              std::size_t neurons, std::size_t steps, double dt_ms) {
  using viennacl::ext::runtime::concat;
  constexpr int left = 130, top = 50, width = 1000, height = 600;
  picture raster(left + width + 70, top + height + 70);
  const auto pixel = [](auto position, std::size_t of, int pixels) {
    return static_cast<int>(static_cast<double>(position) / static_cast<double>(of) * pixels);
  };
  const int tall = std::max(pixel(1, neurons, height), 2);
  for (const auto [step, neuron] : spikes) {
    raster.darken(left + pixel(step, steps, width - 1),
                  top + height - tall - pixel(neuron, neurons, height - 1), 2, tall, 170);
  }
  raster.darken(left - 2, top, 1, height + 2);
  raster.darken(left - 2, top + height + 1, width + 2, 1);
  raster.write(concat(spikes.size(), " spikes"), left + width / 2, 15, 0.5);
  raster.write("0", left, top + height + 10, 0.5);
  raster.write(concat(static_cast<float>(static_cast<double>(steps) * dt_ms)), left + width,
               top + height + 10, 0.5);
  raster.write("time (ms)", left + width / 2, top + height + 35, 0.5);
  raster.write("0", left - 10, top + height - 14, 1);
  raster.write(concat(neurons - 1), left - 10, top, 1);
  raster.write("neuron", left - 10, top + height / 2, 1);
  return raster.png();
}

}  // namespace examples
