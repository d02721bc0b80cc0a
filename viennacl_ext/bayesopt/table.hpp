#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "viennacl_ext/codegen/element_type.hpp"

namespace viennacl::ext::bayesopt {

/// A matrix on the host, row by row. It stands in for Eigen's, which the compiled library must not
/// see.
struct table {
  table() = default;
  table(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), entries(rows * columns) {}

  std::span<double> operator[](std::size_t row) {
    return {entries.data() + row * columns, columns};
  }
  std::span<const double> operator[](std::size_t row) const {
    return {entries.data() + row * columns, columns};
  }
  /// Whole rows.
  void append(std::span<const double> more) {
    entries.insert(entries.end(), more.begin(), more.end());
    rows = entries.size() / columns;
  }

  std::size_t rows = 0, columns = 0;
  std::vector<double> entries;
};

/// Over the length of `a`.
inline double dot(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

/// These throw an argument_error that starts with `what`, unless all is finite as `type`.
void require_finite(std::string_view what, double value,
                    codegen::element_type type = codegen::element_type::f64);
void require_finite(std::string_view what, const table& values,
                    codegen::element_type type = codegen::element_type::f64);
void require_positive(std::string_view what, double value,
                      codegen::element_type type = codegen::element_type::f64);

}  // namespace viennacl::ext::bayesopt
