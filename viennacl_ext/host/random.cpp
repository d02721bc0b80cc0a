#include "viennacl_ext/host/random.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace viennacl::ext::host {
namespace {

using block = std::array<std::uint32_t, 4>;

std::uint32_t low(std::uint64_t value) { return static_cast<std::uint32_t>(value); }

/// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011).
block philox(block counter, std::array<std::uint32_t, 2> key) {
  for (int round = 0; round < 10; ++round) {
    const std::uint64_t first = counter[0] * std::uint64_t{0xD2511F53};
    const std::uint64_t second = counter[2] * std::uint64_t{0xCD9E8D57};
    counter = {low(second >> 32) ^ counter[1] ^ key[0], low(second),
               low(first >> 32) ^ counter[3] ^ key[1], low(first)};
    key = {key[0] + 0x9E3779B9, key[1] + 0xBB67AE85};
  }
  return counter;
}

/// `make(counter)` gives what a block's entries share, and `pick(that, index)` one entry.
template <class T, class Make, class Pick>
void fill(const codegen::random_argument& key, const codegen::shape& shape, T* entries, Make make,
          Pick pick) {
  constexpr std::size_t per_block = codegen::block_bits / bits_of(codegen::element_type_of<T>());
  const bool is_matrix = shape.has(codegen::column);
  const std::size_t columns = shape[is_matrix ? codegen::column : codegen::row];
  for (std::size_t example = 0; example < shape[codegen::batch]; ++example) {
    for (std::size_t row = 0; row < (is_matrix ? shape[codegen::row] : 1); ++row) {
      for (std::size_t first = 0; first < columns; first += per_block) {
        const auto shared =
            make(block{low(first / per_block), low(row), low(key.example + example), key.draw});
        for (std::size_t index = 0; index < std::min(per_block, columns - first); ++index) {
          *entries++ = pick(shared, index);
        }
      }
    }
  }
}

template <class Bits>
Bits bits_in(const block& words, std::size_t index) {
  if constexpr (sizeof(Bits) == 4) {
    return words[index];
  } else {
    return Bits{words[2 * index]} << 32 | words[2 * index + 1];
  }
}

/// Box and Muller's transform of a block's pairs.
template <class T, class Bits>
T normal_in(const block& words, std::size_t index) {
  constexpr int digits = std::numeric_limits<Bits>::digits;
  const T above_zero =
      std::ldexp(static_cast<T>(bits_in<Bits>(words, index / 2 * 2)) + T{0.5}, -digits);
  const long double angle =
      2 * std::numbers::pi_v<long double> *
      std::ldexp(static_cast<long double>(bits_in<Bits>(words, index | 1)), -digits);
  return static_cast<T>(std::sqrt(-2 * std::log(static_cast<long double>(above_zero))) *
                        (index % 2 == 0 ? std::cos(angle) : std::sin(angle)));
}

template <class T>
void fill_from_one_plane(const codegen::random_argument& key, const codegen::shape& shape,
                         T* entries, T (*pick)(const block&, std::size_t)) {
  fill(
      key, shape, entries, [&key](block counter) { return philox(counter, key.seed); }, pick);
}

}  // namespace

void generate(const codegen::random_argument& key, const codegen::shape& shape, bool* entries) {
  const auto all_planes = [&key](block counter) {
    std::array<block, 32> planes{};
    for (block& plane : planes) {
      plane = philox(counter, key.seed);
      ++counter[3];
    }
    return planes;
  };
  fill(key, shape, entries, all_planes, [&key](const auto& planes, std::size_t index) {
    std::uint32_t uniform = 0;
    for (const block& plane : planes) {
      uniform = uniform << 1 | (plane[index / 32] >> index % 32 & 1);
    }
    return key.keep_all != 0 || uniform < key.threshold;
  });
}

void generate(const codegen::random_argument& key, const codegen::shape& shape,
              std::uint32_t* entries) {
  fill_from_one_plane(key, shape, entries, bits_in<std::uint32_t>);
}

void generate(const codegen::random_argument& key, const codegen::shape& shape,
              std::uint64_t* entries) {
  fill_from_one_plane(key, shape, entries, bits_in<std::uint64_t>);
}

void generate(const codegen::random_argument& key, const codegen::shape& shape, float* entries) {
  fill_from_one_plane(key, shape, entries, normal_in<float, std::uint32_t>);
}

void generate(const codegen::random_argument& key, const codegen::shape& shape, double* entries) {
  fill_from_one_plane(key, shape, entries, normal_in<double, std::uint64_t>);
}

}  // namespace viennacl::ext::host
