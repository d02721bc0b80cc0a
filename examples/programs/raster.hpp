#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

#include "viennacl_ext/runtime/text.hpp"
#include "viennacl_ext/spikes/spike.hpp"

namespace examples {

/// A grey picture, white at first.
class picture {
 public:
  picture(int width, int height) : width_(width), height_(height), pixels_(index(0, height), 255) {}

  void darken(int left, int top, int width, int height, int amount = 255) {
    for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) {
        std::uint8_t& pixel = pixels_[index(x, y)];
        pixel = static_cast<std::uint8_t>(std::max(pixel - amount, 0));
      }
    }
  }

  /// `anchor` is the share of the text that lies left of x.
  void write(std::string text, int x, int top, double anchor) {
    struct corner {
      float x, y, z, colour;
    };
    constexpr int scale = 2;
    std::vector<std::array<corner, 4>> strokes(16 * text.size());
    const int count = stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                          static_cast<int>(strokes.size() * sizeof strokes[0]));
    const int left = x - static_cast<int>(anchor * scale * stb_easy_font_width(text.data()));
    const auto scaled = [](float position) { return scale * static_cast<int>(position); };
    for (const auto& stroke : std::span(strokes).first(static_cast<std::size_t>(count))) {
      darken(left + scaled(stroke[0].x), top + scaled(stroke[0].y),
             scaled(stroke[2].x - stroke[0].x), scaled(stroke[2].y - stroke[0].y));
    }
  }

  std::string png() const {
    std::string bytes;
    const auto append = [](void* text, void* data, int size) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(data),
                                              static_cast<std::size_t>(size));
    };
    stbi_write_png_to_func(append, &bytes, width_, height_, 1, pixels_.data(), width_);
    return bytes;
  }

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(x);
  }

  int width_, height_;
  std::vector<std::uint8_t> pixels_;
};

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
