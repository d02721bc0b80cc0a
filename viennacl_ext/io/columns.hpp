#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/npy.hpp"
#include "viennacl_ext/io/row_scanner.hpp"

/// Reads chosen columns of all rows into arrays, on all cores.
namespace viennacl::ext::io {

enum class cell_kind {
  finite,          ///< a finite number, in `reals`
  real,            ///< any number, NaN and infinity too, in `reals`
  whole,           ///< in `integers`
  word,            ///< any text, in `codes`
  whole_or_real,   ///< `whole` if all are written as integers, else reals that round no integer
  whole_or_word,   ///< `whole` if all are, else `word`
  exactly_a_real,  ///< what whole_or_real widens to
};

/// Columns that are read in the same way, into one array.
struct column_group {
  cell_kind kind;
  std::vector<std::size_t> columns;
  std::string key{};     ///< if given, each cell is a dictionary, of which this entry counts
  std::string advice{};  ///< ends the message about a cell that is not of the kind
};

/// A group's cells row by row, in the array that suits their kind.
struct group_values {
  /// The place in `codes` where one of the words first occurs.
  std::size_t first_cell_with(std::string_view word) const;

  std::vector<double> reals;
  std::vector<std::int64_t> integers;
  std::vector<std::uint32_t> codes;  ///< places in `words`
  std::vector<std::string> words;    ///< each once, in order of first appearance
};

struct column_request {
  std::vector<column_group> groups;
  /// Leaves out a row that has a missing value, rather than failing.
  bool skips_incomplete = false;
  std::string advice_if_incomplete{};
  /// Accepts rows of any length that have the chosen columns.
  bool allows_ragged_ends = false;
};

struct column_data {
  /// For an array, the number of the row from 1.
  std::size_t line_of(std::size_t row) const;
  /// Throws a file_error that names the row's place in the file.
  [[noreturn]] void fail(std::size_t row, std::string_view problem) const;

  /// From this row on, each is on the line after the one before.
  struct run {
    std::size_t row, line;
  };

  std::size_t rows = 0, incomplete_rows = 0;
  std::vector<group_values> groups;
  std::string file;
  bool is_array = false;
  std::vector<run> runs;
};

/// The unread rows of a text, which must all have `width` cells.
struct text_rows {
  row_scanner scanner;
  std::size_t width = 0;
  /// Whether rows start with text, so that one could be taken for a comment.
  bool start_with_text = false;
};

// These throw a file_error for the first row that is wrong.

column_data read_columns(const text_rows& rows, column_request request);
column_data read_columns(const npy_matrix& rows, std::string_view name, column_request request);

}  // namespace viennacl::ext::io
