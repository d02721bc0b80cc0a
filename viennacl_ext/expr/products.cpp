#include "viennacl_ext/expr/products.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {

void require_conformable(const codegen::shape& matrix, const codegen::shape& vector) {
  const bool both_batches = matrix.has(codegen::batch) && vector.has(codegen::batch);
  if (matrix[codegen::column] != vector[codegen::row] ||
      (both_batches && matrix[codegen::batch] != vector[codegen::batch])) {
    throw shape_error(
        runtime::concat("prod: cannot multiply ", describe(matrix), " by ", describe(vector)));
  }
}

}  // namespace viennacl::ext::expr
