#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "viennacl_ext/bridge/window.hpp"
#include "viennacl_ext/expr/broadcast.hpp"
#include "viennacl_ext/expr/gather.hpp"
#include "viennacl_ext/expr/operators.hpp"

/// Parts of vectors and matrices. A part of a container shares its memory, and can be assigned to
/// unless that is const. A part of any other expression is read from that expression's value.
namespace viennacl::ext {
namespace expr {

template <element_type Type, dimension_set Dimensions>
class view final : public array_leaf<Type, Dimensions> {
 public:
  using array_leaf<Type, Dimensions>::array_leaf;
  view(const view&) = default;
  ~view() = default;

  /// Assigns the entries, as to any container.
  view& operator=(const view& other) {
    *this = lazy(other);
    return *this;
  }
  template <operand Value>
  view& operator=(Value&& value) {  // NOLINT(misc-unconventional-assign-operator)
    bridge::array target = this->array();
    filling<array_leaf<Type, Dimensions>>(std::forward<Value>(value), this->shape())
        .assign_to(target);
    return *this;
  }
};

template <class T>
concept in_memory = requires(node_of<T> tree) {
  tree.array();
};

template <class T>
concept index_list = std::is_same_v<T, range> || std::is_same_v<T, slice>;

inline bridge::progression progression_of(const range& r) { return {r.start(), 1, r.size()}; }
inline bridge::progression progression_of(const slice& s) {
  return {s.start(), s.stride(), s.size()};
}

template <dimension Follows>
auto indices_by(const bridge::window::index_rule& rule, const codegen::shape& part) {
  const auto steps = positions(part[Follows]) * static_cast<std::int64_t>(rule.step) +
                     static_cast<std::int64_t>(rule.start);
  return rearranged<std::remove_const_t<decltype(steps)>, codegen::batch, Follows, codegen::column>(
      steps);
}

template <dimension_set Dimensions, class Whole, class Choose>
auto part_of(Whole&& whole, Choose choose_window) {
  using tree = node_of<Whole>;
  tree all = lazy(std::forward<Whole>(whole));
  const bridge::window part = choose_window(all.shape());
  if constexpr (in_memory<Whole>) {
    using result = std::conditional_t<writable<Whole>, view<tree::type, Dimensions>,
                                      array_leaf<tree::type, Dimensions>>;
    return result(bridge::seen_through(all.array(), part));
  } else {
    const auto rows = indices_by<codegen::row>(part.row, part.shape);
    const auto unused = lazy(typename tree::value_type{});
    if constexpr (is_vector<tree>) {
      return gathered("project", std::move(all), unused, rows);
    } else {
      constexpr dimension follows =
          contains(Dimensions, codegen::column) ? codegen::column : codegen::row;
      return gathered("project", std::move(all), unused, rows,
                      indices_by<follows>(part.column, part.shape));
    }
  }
}

template <dimension_set Dimensions, class Matrix, class Choose>
auto part_of_matrix(Matrix&& matrix, Choose choose_window) {
  static_assert(node_of<Matrix>::dimensions == codegen::matrix_dimensions,
                "viennacl_ext: only a matrix has rows, columns and blocks.");
  return part_of<Dimensions>(std::forward<Matrix>(matrix), choose_window);
}

}  // namespace expr

template <expr::array_operand Vector, expr::index_list Entries>
auto project(Vector&& vector, const Entries& entries) {
  static_assert(expr::node_of<Vector>::dimensions == codegen::vector_dimensions,
                "viennacl_ext: project takes a range or a slice for each dimension.");
  return expr::part_of<codegen::vector_dimensions>(
      std::forward<Vector>(vector), [&](const codegen::shape& whole) {
        return bridge::part_of(whole, expr::progression_of(entries));
      });
}

template <expr::array_operand Matrix, expr::index_list Rows, expr::index_list Columns>
auto project(Matrix&& matrix, const Rows& rows, const Columns& columns) {
  return expr::part_of_matrix<codegen::matrix_dimensions>(
      std::forward<Matrix>(matrix), [&](const codegen::shape& whole) {
        return bridge::part_of(whole, expr::progression_of(rows), expr::progression_of(columns));
      });
}

template <expr::array_operand Matrix>
auto row(Matrix&& matrix, std::size_t index) {
  return expr::part_of_matrix<codegen::vector_dimensions>(
      std::forward<Matrix>(matrix),
      [=](const codegen::shape& whole) { return bridge::row_of(whole, index); });
}

template <expr::array_operand Matrix>
auto column(Matrix&& matrix, std::size_t index) {
  return expr::part_of_matrix<codegen::vector_dimensions>(
      std::forward<Matrix>(matrix),
      [=](const codegen::shape& whole) { return bridge::column_of(whole, index); });
}

/// A matrix's diagonal, or the square matrix that has a vector there. A positive offset is above
/// the main diagonal.
template <expr::array_operand Operand>
auto diag(Operand&& operand, std::ptrdiff_t offset = 0) {
  if constexpr (expr::is_vector<Operand>) {
    auto entries = lazy(std::forward<Operand>(operand));
    const auto at =
        indices(entries.size() + static_cast<std::size_t>(offset < 0 ? -offset : offset));
    const typename decltype(entries)::value_type zero{};
    return where(
        as_row(at) - as_column(at) == offset,
        as_column(gather_or(zero, std::move(entries), at + std::min<std::ptrdiff_t>(offset, 0))),
        zero);
  } else {
    return expr::part_of_matrix<codegen::vector_dimensions>(
        std::forward<Operand>(operand),
        [=](const codegen::shape& whole) { return bridge::diagonal_of(whole, offset); });
  }
}

template <expr::array_operand Matrix>
auto trans(Matrix&& matrix) {
  static_assert(expr::is_matrix<Matrix>, "viennacl_ext: trans takes a matrix.");
  if constexpr (expr::in_memory<Matrix>) {
    return expr::part_of<codegen::matrix_dimensions>(std::forward<Matrix>(matrix),
                                                     bridge::transpose_of);
  } else {
    return expr::transposed<expr::node_of<Matrix>>(lazy(std::forward<Matrix>(matrix)));
  }
}

}  // namespace viennacl::ext
