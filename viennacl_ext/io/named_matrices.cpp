#include "viennacl_ext/io/named_matrices.hpp"

#include <cmath>
#include <iterator>
#include <sstream>

#include "viennacl_ext/io/csv.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

/// Rows differ in length, and so many may have one number that no delimiter is found.
bool next_words(csv_reader& reader, csv_record& record) {
  if (!reader.next(record)) return false;
  std::vector<std::string> words;
  for (const std::string& text : record.cells) {
    std::istringstream cell(text);
    words.insert(words.end(), std::istream_iterator<std::string>(cell), {});
  }
  record.cells = std::move(words);
  return true;
}

bool is_extent(const std::string& word) {
  const double value = number_in(word).value_or(-1);
  return value >= 0 && value < 0x1p31 && value == std::floor(value);
}

}  // namespace

named_matrices::named_matrices(std::string_view text, std::string file) : file_(std::move(file)) {
  csv_reader reader(text, file_);
  number_reader numbers(reader);
  for (csv_record heading, row; next_words(reader, heading);) {
    const std::vector<std::string>& words = heading.cells;
    if (words.size() != 3 || number_in(words[0]) || !is_extent(words[1]) || !is_extent(words[2])) {
      reader.fail(heading.line, "expected a matrix to start, with its name, rows and columns");
    }
    const auto [place, is_new] = matrices_.try_emplace(words[0]);
    if (!is_new) reader.fail(heading.line, concat("there is a second ", words[0]));
    bayesopt::table& matrix = place->second;
    matrix.rows = static_cast<std::size_t>(numbers.read(heading, 1));
    matrix.columns = static_cast<std::size_t>(numbers.read(heading, 2));
    while (matrix.entries.size() < matrix.rows * matrix.columns) {
      if (!next_words(reader, row)) {
        reader.fail(heading.line, concat("the file ends inside ", words[0]));
      }
      if (row.cells.size() != matrix.columns) {
        reader.fail(row.line, concat("a row of ", words[0], " needs ", matrix.columns,
                                     " numbers, but this has ", row.cells.size()));
      }
      for (std::size_t column = 0; column < matrix.columns; ++column) {
        matrix.entries.push_back(numbers.read(row, column));
      }
    }
  }
  numbers.check_decimal_marks();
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
