#include "viennacl_ext/io/number_lines.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "viennacl_ext/io/delimiters.hpp"
#include "viennacl_ext/io/npy.hpp"
#include "viennacl_ext/io/parallel.hpp"
#include "viennacl_ext/runtime/capacity.hpp"

namespace viennacl::ext::io {
namespace {

using number_lines = std::vector<std::vector<double>>;
using runtime::concat;

void require_room_for_lines(std::size_t lines, const std::string& name) {
  runtime::require_host_memory(concat("the ", lines, " lines of ", name),
                               3.0 * sizeof(std::vector<double>) * static_cast<double>(lines));
}

number_lines lines_of_array(const npy_matrix& matrix, const std::string& name) {
  require_room_for_lines(matrix.rows(), name);
  number_lines lines(matrix.rows());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    std::size_t used = matrix.columns();
    while (used > 0 && std::isnan(matrix(row, used - 1))) --used;
    lines[row].reserve(used);
    for (std::size_t column = 0; column < used; ++column) {
      if (std::isfinite(lines[row].emplace_back(matrix(row, column)))) continue;
      throw file_error(concat(name, ", row ", row + 1, ": column ", column + 1, " is ",
                              lines[row].back(), ", not a finite number"));
    }
  }
  return lines;
}

}  // namespace

void append_numbers(const row_scanner& row, decimal_marks& marks, std::vector<double>& numbers) {
  for (std::size_t column = 0; const std::string_view cell : row.cells()) {
    ++column;
    if (cell.empty()) continue;
    if (!std::isfinite(numbers.emplace_back(number_in(cell).value_or(NAN))))
      row.fail(concat("column ", column, " is ", shown_cell(cell), ", not a finite number"));
    marks.note(cell, row.line());
  }
}

number_lines parse_number_lines(std::string_view bytes, const std::string& name) {
  if (is_npy(bytes)) return lines_of_array({bytes, name}, name);
  const row_scanner text = scan_ragged_rows(bytes, name);
  const std::vector<row_scanner::piece> pieces = text.pieces(usable_cores());
  std::size_t most_lines = 0;
  for (const row_scanner::piece& piece : pieces) most_lines += piece.lines;
  require_room_for_lines(most_lines, name);

  std::vector<std::pair<number_lines, decimal_marks>> parts(pieces.size());
  for_each_in_parallel(pieces.size(), [&](std::size_t piece) {
    number_lines lines;
    decimal_marks marks;
    for (row_scanner row = pieces[piece].rows; row.next_row_or_blank();) {
      lines.emplace_back().reserve(row.is_blank() ? 0 : row.cells().size());
      append_numbers(row, marks, lines.back());
    }
    parts[piece] = {std::move(lines), marks};
  });
  number_lines all;
  decimal_marks marks;
  for (auto& [lines, own_marks] : parts) {
    std::ranges::move(lines, std::back_inserter(all));
    marks.append(own_marks);
  }
  marks.check(name, text.rules().has(';'));
  return all;
}

}  // namespace viennacl::ext::io
