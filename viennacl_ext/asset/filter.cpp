#include "viennacl_ext/asset/filter.hpp"

#include <algorithm>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {

using runtime::concat;

void require_tolerance(double tolerance) {
  if (tolerance >= 0) return;
  throw argument_error(concat("asset: the tolerance must be 0 or more, not ", tolerance));
}

void require_fit(const filter& shape, const codegen::shape& matrix, const placement& part) {
  if (shape.width >= shape.length) {
    throw argument_error(concat("asset: `filter.length`, ", shape.length,
                                ", must exceed `filter.width`, ", shape.width));
  }
  const std::size_t rows = matrix[codegen::row];
  if (std::min(rows, matrix[codegen::column]) < shape.length) {
    throw shape_error(concat("asset: a filter of length ", shape.length, " is larger than ",
                             describe(matrix), "; lower `filter.length` or `bin_size`"));
  }
  if (part.symmetric && part.first_row + rows < 2 * shape.length - 1) {
    throw shape_error(concat("asset: a filter of length ", shape.length,
                             " does not fit below the diagonal of ", describe(matrix),
                             "; that takes ", 2 * shape.length - 1,
                             " bins, so lower `filter.length` or `bin_size`"));
  }
  if (!(shape.min_p_value >= 0 && shape.min_p_value < 1)) {
    throw argument_error(concat("asset: `min_p_value` must be in [0, 1), not ", shape.min_p_value));
  }
  require_tolerance(shape.tolerance);
  require_accuracy(shape.cells(), shape.n_largest, codegen::element_type::f64);
}

void require_accuracy(std::size_t cells, std::size_t kept, codegen::element_type type) {
  if (kept < 1 || kept > cells) {
    throw argument_error(
        concat("asset: `n_largest` must be from 1 to the filter's ", cells, " cells, not ", kept));
  }
  // Rounding errors grow with the cells, and the recursion's sums with the binomial coefficients.
  const bool is_float = type == codegen::element_type::f32;
  long double binomial = 1;
  for (std::size_t k = 1; k <= std::min({kept, cells / 2, std::size_t{256}}); ++k) {
    binomial *= static_cast<long double>(cells + 1 - k) / static_cast<long double>(k);
  }
  if (cells <= (is_float ? 512 : 4096) && kept <= 256 && binomial <= (is_float ? 1e22 : 1e250))
    return;
  throw argument_error(concat(
      "asset: the joint tail of ", kept, " among ", cells, " cells would not be accurate in ",
      is_float ? "float; use double, or " : "double; ", "lower `filter.length` or `n_largest`"));
}

}  // namespace viennacl::ext::asset
