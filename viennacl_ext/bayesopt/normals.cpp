#include "viennacl_ext/bayesopt/normals.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include <boost/config.hpp>
// The table relies on the header above.
#include <boost/random/detail/sobol_table.hpp>

#include "viennacl_ext/host/random.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using directions = std::array<std::uint32_t, 32>;

/// Joe and Kuo's (2008), each with its first binary digit in the top bit.
directions directions_of(std::size_t coordinate, std::size_t count) {
  using joe_kuo = boost::random::detail::qrng_tables::sobol;
  static_assert(most_points <= joe_kuo::max_dimension);
  const unsigned polynomial = coordinate == 0 ? 1 : joe_kuo::polynomial(coordinate - 1);
  const auto degree = static_cast<std::size_t>(std::bit_width(polynomial)) - 1;
  directions numbers{};
  for (std::size_t bit = 0; bit < count; ++bit) {
    if (coordinate == 0 || bit < degree) {
      const std::uint32_t initial = coordinate == 0 ? 1 : joe_kuo::minit(coordinate - 1, bit);
      numbers[bit] = initial << (31 - bit);
      continue;
    }
    numbers[bit] = numbers[bit - degree] >> degree;
    for (std::size_t back = 1; back <= degree; ++back) {
      if ((polynomial >> (degree - back) & 1) != 0) numbers[bit] ^= numbers[bit - back];
    }
  }
  return numbers;
}

std::vector<std::uint32_t> philox_words(const sampling& wanted, std::uint32_t stream,
                                        std::size_t rows, std::size_t columns) {
  const std::uint64_t key = key_of(wanted);
  std::vector<std::uint32_t> words(rows * columns);
  host::generate({{static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32)}, stream},
                 codegen::shape::matrix(rows, columns), words.data());
  return words;
}

std::vector<std::uint32_t> sobol_words(const sampling& wanted, std::size_t coordinates) {
  const std::vector<std::uint32_t> rows = sobol_table(wanted, coordinates, wanted.samples);
  std::vector<std::uint32_t> words(wanted.samples * coordinates);
  for (std::size_t sample = 0; sample < wanted.samples; ++sample) {
    // Gray's code: each point differs from the one before by one direction number.
    const std::size_t point = sample / scrambles;
    const auto row = static_cast<std::size_t>(point == 0 ? 0 : 1 + std::countr_zero(point));
    for (std::size_t j = 0; j < coordinates; ++j) {
      words[sample * coordinates + j] =
          (point == 0 ? 0 : words[(sample - scrambles) * coordinates + j]) ^
          rows[(row * coordinates + j) * scrambles + sample % scrambles];
    }
  }
  return words;
}

/// Newton's method on the logarithm of the tail, which is concave.
double quantile_of(double uniform) {
  const double log_tail = std::log(std::min(uniform, 1 - uniform));
  double z = std::sqrt(-2 * log_tail);
  for (double step = 1; std::abs(step) > 1e-9; z += step) {
    const double tail = std::erfc(z / std::numbers::sqrt2) / 2;
    step =
        (std::log(tail) - log_tail) * tail * std::exp(z * z / 2) * std::sqrt(2 * std::numbers::pi);
  }
  return uniform < 0.5 ? -z : z;
}

}  // namespace

void require_valid(const sampling& wanted, std::size_t points) {
  if (wanted.samples == 0 || wanted.samples > most_samples) {
    throw argument_error(runtime::concat("sampling: the number of samples must be from 1 to ",
                                         most_samples, ", not ", wanted.samples));
  }
  if (points == 0 || points > most_points) {
    throw argument_error(
        runtime::concat("sampling: q + p must be from 1 to ", most_points, ", not ", points));
  }
}

std::uint64_t key_of(const sampling& wanted) { return wanted.seed ^ 0x45495F53414D504C; }

/// Matousek's linear scramble: a random lower triangular matrix mixes each number's digits.
std::vector<std::uint32_t> sobol_table(const sampling& wanted, std::size_t coordinates,
                                       std::size_t samples) {
  const std::size_t rows = 1 + static_cast<std::size_t>(std::bit_width(samples / scrambles));
  const std::size_t line = coordinates * scrambles;
  const std::vector<std::uint32_t> random = philox_words(wanted, 1, line, rows);
  std::vector<std::uint32_t> words(rows * line);
  for (std::size_t j = 0; j < coordinates; ++j) {
    const directions plain = directions_of(j, rows - 1);
    for (std::size_t at = j * scrambles; at < (j + 1) * scrambles; ++at) {
      words[at] = random[at * rows];
      for (std::size_t digit = 0; digit + 1 < rows; ++digit) {
        const std::uint32_t column = (random[at * rows + 1 + digit] | 1U << 31) >> digit;
        for (std::size_t bit = digit; bit + 1 < rows; ++bit) {
          words[(1 + bit) * line + at] ^= (plain[bit] >> (31 - digit) & 1) * column;
        }
      }
    }
  }
  return words;
}

table host_uniforms(const sampling& wanted, std::size_t coordinates) {
  const std::vector<std::uint32_t> words =
      wanted.generator == generator::sobol ? sobol_words(wanted, coordinates)
                                           : philox_words(wanted, 0, wanted.samples, coordinates);
  table uniforms(wanted.samples, coordinates);
  for (std::size_t at = 0; at < words.size(); ++at) {
    uniforms.entries[at] = (words[at] + 0.5) * 0x1p-32;
  }
  return uniforms;
}

table host_normals(const sampling& wanted, std::size_t coordinates) {
  table normals = host_uniforms(wanted, coordinates);
  for (double& entry : normals.entries) entry = quantile_of(entry);
  return normals;
}

}  // namespace viennacl::ext::bayesopt
