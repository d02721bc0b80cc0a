#include "viennacl_ext/bridge/window.hpp"

#include <algorithm>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {
namespace {

using codegen::column;
using codegen::dimension;
using codegen::row;
using codegen::shape;
using runtime::concat;

window::index_rule checked(std::string_view operation, const shape& whole, dimension along,
                           const progression& indices, dimension follows) {
  const auto [start, step, count] = indices;
  const auto signed_step = static_cast<std::ptrdiff_t>(step);
  const std::size_t room = signed_step < 0 ? start : whole[along] - 1 - start;
  const std::size_t distance = signed_step < 0 ? -step : step;
  if (count == 0 ? start <= whole[along]
                 : start < whole[along] && (step == 0 || count - 1 <= room / distance)) {
    return {start, step, follows};
  }
  const std::string_view noun = !whole.has(column) ? "entry" : along == row ? "row" : "column";
  throw shape_error(concat(
      operation, ": ", noun, " ",
      static_cast<std::ptrdiff_t>(start >= whole[along] ? start : start + (count - 1) * step),
      " is outside ", describe(whole)));
}

}  // namespace

window part_of(const shape& vector, const progression& entries) {
  return {shape::vector(entries.count), checked("project", vector, row, entries, row)};
}

window part_of(const shape& matrix, const progression& rows, const progression& columns) {
  return {shape::matrix(rows.count, columns.count), checked("project", matrix, row, rows, row),
          checked("project", matrix, column, columns, column)};
}

window row_of(const shape& matrix, std::size_t index) {
  return {shape::vector(matrix[column]), checked("row", matrix, row, {index, 0, 1}, row), {0, 1}};
}

window column_of(const shape& matrix, std::size_t index) {
  return {
      shape::vector(matrix[row]), {0, 1}, checked("column", matrix, column, {index, 0, 1}, row)};
}

window diagonal_of(const shape& matrix, std::ptrdiff_t offset) {
  const std::size_t first_row = offset < 0 ? -static_cast<std::size_t>(offset) : 0;
  const std::size_t first_column = offset > 0 ? static_cast<std::size_t>(offset) : 0;
  if (first_row > matrix[row] || first_column > matrix[column]) {
    throw shape_error(concat("diag: diagonal ", offset, " is outside ", describe(matrix)));
  }
  return {shape::vector(std::min(matrix[row] - first_row, matrix[column] - first_column)),
          {first_row, 1},
          {first_column, 1}};
}

window transpose_of(const shape& matrix) {
  return {shape::matrix(matrix[column], matrix[row]), {0, 1, column}, {0, 1, row}};
}

array seen_through(array whole, const window& part) {
  const codegen::array_view outer = whole.view;
  codegen::array_view& view = whole.view;
  view.shape = part.shape;
  view.strides = {};
  for (const auto& [along, rule] : {std::pair(row, part.row), std::pair(column, part.column)}) {
    view.offset += rule.start * outer.strides[along];
    view.strides[rule.follows] += rule.step * outer.strides[along];
    const bool reaches_end =
        rule.step == 1 && rule.start + part.shape[rule.follows] == outer.shape[along];
    if (along == outer.contiguous() && !reaches_end) view.padded = false;
  }
  if (part.shape.empty()) view.buffer = nullptr;
  if (part.row.follows == column) whole.row_major = !whole.row_major;
  whole.unshaped = false;
  return whole;
}

}  // namespace viennacl::ext::bridge
