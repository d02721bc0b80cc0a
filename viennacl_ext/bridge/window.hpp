#pragma once

#include <array>
#include <cstddef>

#include "viennacl_ext/bridge/array.hpp"

/// The parts of a vector or matrix that a view can show. Making one throws a shape_error if it
/// would reach outside.
namespace viennacl::ext::bridge {

/// Equally spaced indices. A step that runs backwards wraps around.
struct progression {
  std::size_t start = 0, step = 1, count = 0;
};

/// Along each dimension of the whole, the index is `start` plus `step` times the part's index
/// along the dimension that it `follows`.
struct window {
  struct index_rule {
    std::size_t start = 0, step = 0;
    codegen::dimension follows = codegen::row;
  };

  codegen::shape shape;
  index_rule row{}, column{};
};

window part_of(const codegen::shape& vector, const progression& entries);
window part_of(const codegen::shape& matrix, const progression& rows, const progression& columns);
window row_of(const codegen::shape& matrix, std::size_t index);
window column_of(const codegen::shape& matrix, std::size_t index);
/// A positive offset is above the main diagonal.
window diagonal_of(const codegen::shape& matrix, std::ptrdiff_t offset);
window transpose_of(const codegen::shape& matrix);

/// A view of the same buffer.
array seen_through(array whole, const window& part);

}  // namespace viennacl::ext::bridge
