#include "viennacl_ext/host/walk.hpp"

#include <algorithm>

namespace viennacl::ext::host {

using codegen::batch;
using codegen::column;
using codegen::row;

strides strides_of(const codegen::shape& shape) {
  return {shape.has(batch) ? shape[row] * shape[column] : 0, shape.has(row) ? shape[column] : 0,
          shape.has(column) ? 1U : 0U};
}

std::vector<std::ptrdiff_t> walk(const codegen::shape& shape, const strides& steps,
                                 const dimension_order& order) {
  const auto [slow, middle, fast] = order;
  std::vector<std::ptrdiff_t> offsets;
  offsets.reserve(shape.entries());
  for (std::size_t i = 0; i < shape[slow]; ++i) {
    for (std::size_t j = 0; j < shape[middle]; ++j) {
      for (std::size_t k = 0; k < shape[fast]; ++k) {
        offsets.push_back(
            static_cast<std::ptrdiff_t>(i * steps[slow] + j * steps[middle] + k * steps[fast]));
      }
    }
  }
  return offsets;
}

dimension_order ending_with(codegen::dimension_set last) {
  dimension_order order = codegen::all_dimensions;
  std::stable_partition(order.begin(), order.end(),
                        [last](codegen::dimension each) { return !contains(last, each); });
  return order;
}

}  // namespace viennacl::ext::host
