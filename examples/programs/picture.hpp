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

namespace examples {

using colour = std::array<std::uint8_t, 3>;

struct area {
  int left, top, width, height;
};

/// White at first.
class picture {
 public:
  picture(int width, int height)
      : width_(width), height_(height), pixels_(index(0, height), {255, 255, 255}) {}

  void paint(int left, int top, int width, int height, colour paint) {
    for_each_pixel(left, top, width, height, [paint](colour& pixel) { pixel = paint; });
  }

  void darken(int left, int top, int width, int height, int amount = 255) {
    for_each_pixel(left, top, width, height, [amount](colour& pixel) {
      for (std::uint8_t& part : pixel) part = static_cast<std::uint8_t>(std::max(part - amount, 0));
    });
  }

  /// A black line just outside the area.
  void frame(const area& inside) {
    const auto [left, top, width, height] = inside;
    for (const int y : {top - 1, top + height}) darken(left - 1, y, width + 2, 1);
    for (const int x : {left - 1, left + width}) darken(x, top, 1, height);
  }

  /// `anchor` is the share of the text that lies left of x.
  void write(std::string text, int x, int top, double anchor) {
    struct corner {
      float x, y, z, unused;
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
    stbi_write_png_to_func(append, &bytes, width_, height_, 3, pixels_.data(), 3 * width_);
    return bytes;
  }

 private:
  template <class Change>
  void for_each_pixel(int left, int top, int width, int height, Change change) {
    for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x)
        change(pixels_[index(x, y)]);
    }
  }

  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(x);
  }

  int width_, height_;
  std::vector<colour> pixels_;
};

}  // namespace examples
