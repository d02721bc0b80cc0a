#include "viennacl_ext/io/columns.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "viennacl_ext/io/huge_pages.hpp"
#include "viennacl_ext/io/numbering.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/parallel.hpp"
#include "viennacl_ext/io/python_dictionary.hpp"
#include "viennacl_ext/runtime/capacity.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

/// Thrown by a cell that needs its group's wider kind. Reading then starts again.
struct needs_wider_kind {
  std::size_t group;
};

[[noreturn]] void fail_at(const column_data& data, std::size_t line, std::string_view problem) {
  if (data.is_array) throw file_error(concat(data.file, ", row ", line, ": ", problem));
  throw file_error(data.file, line, problem);
}

/// Calls `use` with the array that holds cells of a kind.
void with_array(group_values& values, cell_kind kind, auto use) {
  switch (kind) {
    case cell_kind::word: return use(values.codes);
    case cell_kind::whole:
    case cell_kind::whole_or_real:
    case cell_kind::whole_or_word: return use(values.integers);
    default: return use(values.reals);
  }
}

/// Stores one piece of a table in its own stretch of the arrays. A core has one at a time, so it
/// shares no line of the cache with another.
class alignas(128) piece_reader {
 public:
  piece_reader(const column_request& request, column_data& data, std::size_t first_row)
      : request_(request), data_(data), first_row_(first_row), words_(request.groups.size()) {}

  /// Finds the place in the arrays for each column of numbers, once those have their size.
  void aim(std::size_t width) {
    targets_.assign(width, {});
    for (std::size_t group = 0; group < request_.groups.size(); ++group) {
      const column_group& wanted = request_.groups[group];
      group_values& values = data_.groups[group];
      const std::size_t stride = wanted.columns.size();
      for (std::size_t place = 0; place < stride && holds_bare_numbers(wanted); ++place) {
        const std::size_t slot = first_row_ * stride + place;
        targets_[wanted.columns[place]] = {
            slot < values.integers.size() ? &values.integers[slot] : nullptr,
            slot < values.reals.size() ? &values.reals[slot] : nullptr, stride};
      }
    }
  }

  /// For row_scanner::next_plain_row. Numbers that need a second look are left to read_row.
  const char* parse_in_place(std::size_t column, const char* cell, const char* end,
                             std::size_t line) {
    const auto [integers, reals, stride] = targets_[column];
    if (integers != nullptr) {
      const auto [stop, failure] = integer_from_chars(cell, end, integers[rows_ * stride]);
      return failure == std::errc() ? stop : cell;
    }
    if (reals == nullptr) return nullptr;
    const auto [stop, failure] = std::from_chars(cell, end, reals[rows_ * stride]);
    if (failure != std::errc() || !(std::abs(reals[rows_ * stride]) < 0x1p53)) return cell;
    marks_.note({cell, stop}, line);
    return stop;
  }

  /// `cell_at(column)` gives the row's cells, as text or as numbers.
  void read_row(std::size_t line, auto cell_at, bool numbers_are_parsed = false) {
    line_ = line;
    if (request_.skips_incomplete && is_incomplete(cell_at)) {
      ++incomplete_rows_;
      return;
    }
    if (runs_.empty() || line - runs_.back().line != rows_ - runs_.back().row)
      runs_.push_back({rows_, line});
    for (group_ = 0; const column_group& group : request_.groups) {
      if (!numbers_are_parsed || !holds_bare_numbers(group)) {
        std::size_t slot = (first_row_ + rows_) * group.columns.size();
        for (const std::size_t column : group.columns) store(cell_at(column), column, slot++);
      }
      ++group_;
    }
    ++rows_;
  }

  /// Moves the rows up to those of the pieces before, and gives the words their final codes.
  void append_to_data(std::span<numbering<std::string>> all_words, decimal_marks& all_marks) {
    for (std::size_t group = 0; group < request_.groups.size(); ++group) {
      const std::size_t width = request_.groups[group].columns.size();
      group_values& values = data_.groups[group];
      with_array(values, request_.groups[group].kind, [&](auto& array) {
        if (data_.rows == first_row_) return;
        const auto own = std::span(array).subspan(first_row_ * width, rows_ * width);
        std::ranges::copy(own, array.data() + data_.rows * width);
      });
      if (request_.groups[group].kind != cell_kind::word) continue;
      std::vector<std::uint32_t> final_codes;
      for (const std::string& word : words_[group].keys())
        final_codes.push_back(all_words[group].number_of(unescaped(word)));
      for (std::uint32_t& code : std::span(values.codes).subspan(data_.rows * width, rows_ * width))
        code = final_codes[code];
    }
    for (const auto [row, line] : runs_) data_.runs.push_back({data_.rows + row, line});
    data_.rows += rows_;
    data_.incomplete_rows += incomplete_rows_;
    all_marks.append(marks_);
  }

 private:
  struct target {
    std::int64_t* integers = nullptr;
    double* reals = nullptr;
    std::size_t stride = 0;
  };

  static bool holds_bare_numbers(const column_group& group) {
    return group.kind != cell_kind::word && group.key.empty();
  }

  static bool is_missing(long double cell, cell_kind /*kind*/) { return std::isnan(cell); }
  /// None, null and a dash could be words.
  static bool is_missing(std::string_view cell, cell_kind kind) {
    if (!cell.empty() && cell.back() >= '0' && cell.back() <= '9') return false;
    return marks_missing_value(cell) ||
           (kind != cell_kind::word &&
            (cell == "None" || cell == "null" || cell == "NULL" || cell == "-"));
  }

  bool is_incomplete(auto cell_at) const {
    return std::ranges::any_of(request_.groups, [&](const column_group& group) {
      return std::ranges::any_of(group.columns, [&](std::size_t column) {
        return is_missing(cell_at(column), group.kind);
      });
    });
  }

  /// An array's entry that is not just what its column wants is treated as its text would be.
  void store(long double cell, std::size_t column, std::size_t slot) {
    group_values& values = data_.groups[group_];
    const auto real = static_cast<double>(cell);
    const bool is_exact = std::abs(real) < 0x1p53;
    if (is_exact && !values.reals.empty()) {
      values.reals[slot] = real;
    } else if (is_exact && !values.integers.empty() && real == std::floor(real)) {
      values.integers[slot] = static_cast<std::int64_t>(real);
    } else {
      store(exact_text(cell), column, slot);
    }
  }

  void store(std::string_view cell, std::size_t column, std::size_t slot) {
    const column_group& group = request_.groups[group_];
    group_values& values = data_.groups[group_];
    if (!group.key.empty()) {
      const auto entry = dictionary_entry(cell, group.key);
      if (!entry) refuse(cell, column, concat("a dictionary with '", group.key, "'"));
      cell = *entry;
    }
    if (group.kind == cell_kind::word) {
      if (cell.empty() || is_spreadsheet_error(cell)) refuse(cell, column, "a name");
      values.codes[slot] = words_[group_].number_of(cell);
      return;
    }
    if (values.integers.empty()) {
      values.reals[slot] = real_in(cell, column);
    } else {
      values.integers[slot] = integer_in(cell, column);
    }
    marks_.note(cell, line_);
  }

  std::int64_t integer_in(std::string_view cell, std::size_t column) const {
    const cell_kind kind = request_.groups[group_].kind;
    const auto value =
        kind == cell_kind::whole_or_real ? number_from<std::int64_t>(cell) : whole_number_in(cell);
    if (value) return *value;
    if (kind == cell_kind::whole) refuse(cell, column, "a whole number of 64 bits");
    throw needs_wider_kind{group_};
  }

  double real_in(std::string_view cell, std::size_t column) const {
    const cell_kind kind = request_.groups[group_].kind;
    const std::optional<double> value = number_in(cell);
    if (kind == cell_kind::finite && !std::isfinite(value.value_or(NAN)))
      refuse(cell, column, "a finite number");
    if (!value) refuse(cell, column, "a number");
    if (kind == cell_kind::exactly_a_real && cell.find_first_not_of("+-0123456789") == cell.npos) {
      const auto integer = number_from<std::int64_t>(cell);
      if (!integer) refuse(cell, column, "an integer that fits a signed 64-bit one");
      if (static_cast<long double>(*integer) != *value)
        fail_at(data_, line_, concat(cell, " would be rounded, as others are not integers"));
    }
    return *value;
  }

  [[noreturn]] void refuse(std::string_view cell, std::size_t column,
                           std::string_view wanted) const {
    const column_group& group = request_.groups[group_];
    const std::string& advice =
        is_missing(cell, group.kind) ? request_.advice_if_incomplete : group.advice;
    fail_at(data_, line_,
            concat("column ", column + 1, " is ", shown_cell(cell), ", not ", wanted,
                   advice.empty() ? "" : "; ", advice));
  }

  const column_request& request_;
  column_data& data_;
  std::size_t first_row_, rows_ = 0, incomplete_rows_ = 0, line_ = 0, group_ = 0;
  std::vector<target> targets_;  ///< for each column
  std::vector<numbering<std::string>> words_;
  std::vector<column_data::run> runs_;
  decimal_marks marks_;
};

void resize_groups(column_data& data, const column_request& request, std::size_t rows) {
  std::size_t cells = 0;
  for (const column_group& group : request.groups) cells += rows * group.columns.size();
  runtime::require_host_memory(concat("the ", cells, " cells of ", data.file),
                               8 * static_cast<double>(cells));
  data.groups.resize(request.groups.size());
  for (std::size_t group = 0; group < data.groups.size(); ++group) {
    with_array(data.groups[group], request.groups[group].kind, [&](auto& array) {
      resize_on_huge_pages(array, rows * request.groups[group].columns.size());
    });
  }
}

/// Reads pieces that have at most `most_rows` each, and gives their numbers' marks.
decimal_marks read_pieces(column_data& data, column_request& request,
                          std::span<const std::size_t> most_rows,
                          const std::function<void(std::size_t, piece_reader&)>& read_piece) {
  std::vector<piece_reader> readers;
  std::size_t capacity = 0;
  for (const std::size_t rows : most_rows) {
    readers.emplace_back(request, data, capacity);
    capacity += rows;
  }
  resize_groups(data, request, capacity);
  try {
    for_each_in_parallel(readers.size(),
                         [&](std::size_t piece) { read_piece(piece, readers[piece]); });
  } catch (const needs_wider_kind& narrow) {
    cell_kind& kind = request.groups[narrow.group].kind;
    kind = kind == cell_kind::whole_or_word ? cell_kind::word : cell_kind::exactly_a_real;
    data.groups[narrow.group] = {};
    return read_pieces(data, request, most_rows, read_piece);
  }

  std::vector<numbering<std::string>> words(request.groups.size());
  decimal_marks marks;
  for (piece_reader& reader : readers) reader.append_to_data(words, marks);
  resize_groups(data, request, data.rows);
  for (std::size_t group = 0; group < words.size(); ++group)
    data.groups[group].words = std::move(words[group]).keys();
  return marks;
}

/// A row that starts with a name such as #topic must not vanish.
void check_is_not_a_row(const row_scanner& comment, std::size_t width) {
  const std::string_view text = comment.row_text();
  if (text.size() < 2 || text.find_first_of(" \t") < 2) return;
  row_scanner row(text, comment.name(), {comment.rules().delimiters, ""}, comment.line());
  if (text.find('"') != std::string_view::npos || !row.next_row() || row.cells().size() != width)
    return;
  comment.fail(concat("this could be a comment or a row; put a blank after the ", text.front(),
                      ", or quotes around the cell"));
}

/// The row's cells, of which there are at least `width`. `spare` may hold them.
std::span<const std::string_view> cells_of_width(const row_scanner& row, std::size_t width,
                                                 std::vector<std::string_view>& spare) {
  std::span<const std::string_view> cells = row.cells();
  while (cells.size() > width && cells.back().empty()) cells = cells.first(cells.size() - 1);
  const bool ends_in_remark = cells.size() > width && row.rules().has(' ') &&
                              cells[width].find_first_of("#%") == 0 &&
                              !is_spreadsheet_error(cells[width]);
  if (cells.size() == width || ends_in_remark) return cells;
  // A line of numbers that was added by hand or from another file may have another delimiter.
  const auto is_plain_number = [](auto cell) { return number_from<double>(cell).has_value(); };
  for (const char* other : {" ", ",", ";"}) {
    if (row.row_text().find('"') != std::string_view::npos || is_number(row.row_text())) break;
    row_scanner loose(row.row_text(), row.name(), {other}, row.line());
    if (loose.next_row() && loose.cells().size() == width &&
        std::ranges::all_of(loose.cells(), is_plain_number)) {
      spare.assign(loose.cells().begin(), loose.cells().end());
      return spare;
    }
  }
  row.fail(
      concat("expected ", width, " columns, but found ", cells.size(),
             cells.size() == 1 ? "; if it has other delimiters, list all with --delimiters" : ""));
}

column_data read_text_columns(const text_rows& rows, column_request request, std::size_t parts) {
  const std::vector<row_scanner::piece> pieces = rows.scanner.pieces(parts);
  std::size_t width = request.allows_ragged_ends ? 1 : std::max<std::size_t>(rows.width, 1);
  for (const column_group& group : request.groups) {
    for (const std::size_t column : group.columns) width = std::max(width, column + 1);
  }
  std::vector<std::size_t> most_rows;
  most_rows.reserve(pieces.size());
  for (const auto& [scanner, lines] : pieces)
    most_rows.push_back(std::min(lines, scanner.unread().size() / width + 1));

  column_data data;
  data.file = rows.scanner.name();
  const auto read_piece = [&](std::size_t piece, piece_reader& reader) {
    std::vector<std::string_view> spare;
    row_scanner row = pieces[piece].rows;
    reader.aim(width);
    const auto parse = [&](std::size_t column, const char* cell, const char* end) {
      return reader.parse_in_place(column, cell, end, row.next_line_number());
    };
    while (true) {
      while (row.next_plain_row(width, parse))
        reader.read_row(
            row.line(), [&row](std::size_t column) { return row.cells()[column]; }, true);
      if (!row.next_line()) break;
      if (row.is_comment() && rows.start_with_text) check_is_not_a_row(row, width);
      if (row.is_blank()) continue;
      std::span<const std::string_view> cells = row.cells();
      if (request.allows_ragged_ends ? cells.size() < width : cells.size() != width)
        cells = cells_of_width(row, width, spare);
      reader.read_row(row.line(), [cells](std::size_t column) { return cells[column]; });
    }
  };
  read_pieces(data, request, most_rows, read_piece).check(data.file, rows.scanner.rules().has(';'));
  return data;
}

}  // namespace

std::size_t group_values::first_cell_with(std::string_view word) const {
  const auto code = std::ranges::find(words, word) - words.begin();
  return static_cast<std::size_t>(std::ranges::find(codes, code) - codes.begin());
}

std::size_t column_data::line_of(std::size_t row) const {
  const run& last = *std::prev(std::ranges::upper_bound(runs, row, {}, &run::row));
  return last.line + (row - last.row);
}

void column_data::fail(std::size_t row, std::string_view problem) const {
  fail_at(*this, line_of(row), problem);
}

column_data read_columns(const text_rows& rows, column_request request) {
  try {
    return read_text_columns(rows, request, usable_cores());
  } catch (const unclosed_quote&) {  // A piece may have ended at a line break inside quotes.
    return read_text_columns(rows, std::move(request), 1);
  }
}

column_data read_columns(const npy_matrix& rows, std::string_view name, column_request request) {
  for (column_group& group : request.groups) {
    if (group.kind == cell_kind::whole_or_real && rows.is_floating()) group.kind = cell_kind::real;
  }
  constexpr std::size_t least_cells = 1 << 16;
  const std::size_t parts = parts_for(rows.rows() * rows.columns(), least_cells);
  const std::vector<std::size_t> most_rows(parts, (rows.rows() + parts - 1) / parts);
  column_data data;
  data.file = name;
  data.is_array = true;
  read_pieces(data, request, most_rows, [&](std::size_t piece, piece_reader& reader) {
    const std::size_t first = piece * most_rows[piece];
    for (std::size_t row = first; row < std::min(first + most_rows[piece], rows.rows()); ++row)
      reader.read_row(row + 1, [&](std::size_t column) { return rows(row, column); });
  });
  return data;
}

}  // namespace viennacl::ext::io
