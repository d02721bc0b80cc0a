#pragma once

#include <cstddef>

#include "viennacl_ext/expr/views.hpp"

/// Rows of a matrix that is too large, or would take too long, to be worked on at once.
namespace viennacl::ext::asset {

/// Pooled memory for strips of up to `rows` rows. Unlike a container, it is not padded with rows.
template <class T>
class strip_memory {
 public:
  strip_memory(std::size_t rows, std::size_t columns)
      : memory_(type, {codegen::shape::matrix(rows, codegen::round_up(columns, 128))}, true) {}

  /// The top left corner, as a target or an operand.
  auto corner(std::size_t rows, std::size_t columns) {
    expr::view<type, codegen::matrix_dimensions> all(memory_.get());
    return ext::project(all, range(0, rows), range(0, columns));
  }

 private:
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

  bridge::temporary memory_;
};

/// Some bins of a matrix of neurons by bins.
auto bins_of(const auto& by_neuron, std::size_t begin, std::size_t end) {
  return ext::project(by_neuron, range(0, by_neuron.size1()), range(begin, end));
}

}  // namespace viennacl::ext::asset
