#pragma once

#include <cstddef>

#include "viennacl_ext/host/sums.hpp"

namespace viennacl::ext::host {

/// A factor that was a mask selects.
template <class T>
values<T> matrix_product(const values<T>& a, bool a_selects, const values<T>& b, bool b_selects) {
  const std::size_t inner = b.shape[codegen::row], columns = b.shape[codegen::column];
  const auto turned = codegen::shape::matrix(columns, inner);
  const values<T> b_by_columns = taken_at(b, turned, walk(turned, {0, 1, columns}));
  values<T> result(codegen::shape::matrix(a.shape[codegen::row], columns));
  for (std::size_t at = 0; at < result.shape.entries(); ++at) {
    terms<T> row = terms_in(a, at / columns * inner, inner);
    terms<T> column = terms_in(b_by_columns, at % columns * inner, inner);
    row.selects = a_selects;
    column.selects = b_selects && !a_selects;
    result.set(static_cast<Index>(at), sum_of_products(row, column, deepest_product));
  }
  return result;
}

}  // namespace viennacl::ext::host
