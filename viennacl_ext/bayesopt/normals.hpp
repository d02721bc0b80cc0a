#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "viennacl_ext/bayesopt/options.hpp"
#include "viennacl_ext/bayesopt/table.hpp"

/// The samples of docs/expected-improvement.md, as far as the host has to do with them.
namespace viennacl::ext::bayesopt {

/// Sample n is point n / scrambles of scramble n % scrambles.
inline constexpr std::size_t scrambles = 8;
inline constexpr std::size_t most_samples = std::size_t{1} << 30;
inline constexpr std::size_t most_points = 1024;

/// The most that a device's normals are off, as a fraction.
constexpr double quantile_error(codegen::element_type type) {
  return type == codegen::element_type::f64 ? 4e-12 : 1e-6;
}

/// Throws an argument_error for a count of samples or of points that is out of range.
void require_valid(const sampling& wanted, std::size_t points);

/// Philox's key, which keeps these samples apart from the masks and numbers of the same seed.
std::uint64_t key_of(const sampling& wanted);

/// Words by row, coordinate and scramble. Row 0 has the digital shifts, and row 1 + b the scrambled
/// direction numbers of bit b, as many as the first `samples` need.
std::vector<std::uint32_t> sobol_table(const sampling& wanted, std::size_t coordinates,
                                       std::size_t samples);

/// A row for each sample, in (0, 1).
table host_uniforms(const sampling& wanted, std::size_t coordinates);
/// Their exact normal quantiles.
table host_normals(const sampling& wanted, std::size_t coordinates);

}  // namespace viennacl::ext::bayesopt
