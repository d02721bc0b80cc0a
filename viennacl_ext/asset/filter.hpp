#pragma once

#include <cmath>
#include <cstddef>

#include "viennacl_ext/codegen/element_type.hpp"
#include "viennacl_ext/codegen/shape.hpp"

namespace viennacl::ext::asset {

/// Smaller tails are known only to be below this: they may come out as 0.
template <class T>
inline constexpr double least_tail = sizeof(T) == 4 ? 1e-30 : 1e-290;

/// How far a probability may lie outside [0, 1] before that is an error.
inline constexpr double default_tolerance = 1e-5;

/// The neighbours of an entry: the 2 `width` + 1 middle diagonals of a square around it.
struct filter {
  std::size_t length = 0;
  std::size_t width = 0;
  std::size_t n_largest = 0;  ///< how many of the most significant neighbours count
  double min_p_value = 1e-5;  ///< smaller tails are raised to this, so that no single one decides
  double tolerance = default_tolerance;

  std::size_t cells() const { return length * (2 * width + 1) - width * (width + 1); }
};

/// Where the filter is evaluated.
struct placement {
  bool symmetric = false;     ///< only where it lies wholly below the main diagonal
  std::size_t first_row = 0;  ///< of the matrix at hand, if that is a strip of a larger one
  double ceiling = HUGE_VAL;  ///< only where the entry's own tail does not exceed this
};

/// Throws unless the filter is valid and fits a matrix of this shape.
void require_fit(const filter& shape, const codegen::shape& matrix, const placement& part);
/// Throws an argument_error unless `type` gives accurate joint tails for n cells and d tails.
void require_accuracy(std::size_t cells, std::size_t kept, codegen::element_type type);
void require_tolerance(double tolerance);

}  // namespace viennacl::ext::asset
