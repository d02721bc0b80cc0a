#include "viennacl_ext/io/named_matrices.hpp"

#include <algorithm>

#include "viennacl_ext/io/delimiters.hpp"
#include "viennacl_ext/io/huge_pages.hpp"
#include "viennacl_ext/io/number_lines.hpp"

namespace viennacl::ext::io {

using runtime::concat;

named_matrices::named_matrices(std::string_view text, std::string file) : file_(std::move(file)) {
  row_scanner rows = scan_ragged_rows(text, file_);
  decimal_marks marks;
  while (rows.next_row()) {
    std::vector<std::string_view> words(rows.cells().begin(), rows.cells().end());
    std::erase(words, "");
    const auto side = [&](std::size_t word) {
      const std::int64_t size = words.size() == 3 && !number_in(words[0])
                                    ? whole_number_in(words[word]).value_or(-1)
                                    : -1;
      if (size < 0 || size >= std::int64_t{1} << 31)
        rows.fail("expected a matrix to start, with its name, rows and columns");
      return static_cast<std::size_t>(size);
    };
    bayesopt::table matrix;
    matrix.rows = side(1);
    matrix.columns = side(2);
    const std::string name = unescaped(words[0]);
    if (has(name)) rows.fail(concat("there is a second ", name));
    reserve_on_huge_pages(matrix.entries,
                          std::min(matrix.rows * matrix.columns, rows.unread().size() / 2 + 1));
    while (matrix.entries.size() < matrix.rows * matrix.columns) {
      if (!rows.next_row()) rows.fail(concat("the file ends inside ", name));
      const std::size_t before = matrix.entries.size();
      append_numbers(rows, marks, matrix.entries);
      if (const std::size_t found = matrix.entries.size() - before; found != matrix.columns) {
        rows.fail(
            concat("a row of ", name, " needs ", matrix.columns, " numbers, but this has ", found));
      }
    }
    matrices_[name] = std::move(matrix);
  }
  marks.check(file_, rows.rules().has(';'));
}

const bayesopt::table& named_matrices::operator[](const std::string& name) const {
  if (!has(name)) throw file_error(concat(file_, " has no matrix named ", name));
  return matrices_.at(name);
}

const bayesopt::table& named_matrices::shaped(const std::string& name, std::size_t rows,
                                              std::size_t columns) const {
  const bayesopt::table& matrix = (*this)[name];
  if (matrix.rows == rows && matrix.columns == columns) return matrix;
  throw file_error(concat(file_, ": ", name, " must be ", rows, " x ", columns, ", not ",
                          matrix.rows, " x ", matrix.columns));
}

double named_matrices::number(const std::string& name) const {
  return shaped(name, 1, 1).entries[0];
}

}  // namespace viennacl::ext::io
