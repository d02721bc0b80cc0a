#include "support/reference_masks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <Random123/philox.h>

std::array<std::uint32_t, 4> reference_philox(std::array<std::uint32_t, 4> counter,
                                              std::uint64_t key) {
  const auto words = r123::Philox4x32()(
      {{counter[0], counter[1], counter[2], counter[3]}},
      {{static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32)}});
  return {words[0], words[1], words[2], words[3]};
}

Eigen::MatrixX<bool> reference_mask(std::size_t rows, std::size_t columns, double keep,
                                    const viennacl::ext::random_key& key) {
  const auto word = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  const double threshold = std::round(keep * 0x1p32);
  Eigen::MatrixX<bool> mask(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t first = 0; first < columns; first += 128) {
      const std::size_t entries = std::min<std::size_t>(columns - first, 128);
      std::array<std::uint32_t, 128> uniforms{};
      for (std::uint64_t plane = 0; plane < 32; ++plane) {
        const auto bits = reference_philox(
            {word(first / 128), word(row), word(key.example), word(32 * key.draw + plane)},
            key.seed);
        for (std::size_t entry = 0; entry < entries; ++entry) {
          uniforms[entry] = uniforms[entry] << 1 | (bits[entry / 32] >> entry % 32 & 1);
        }
      }
      for (std::size_t column = first; column < first + entries; ++column) {
        mask(static_cast<Eigen::Index>(row), static_cast<Eigen::Index>(column)) =
            uniforms[column - first] < threshold;
      }
    }
  }
  return mask;
}
