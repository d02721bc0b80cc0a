#include "viennacl_ext/io/table.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "viennacl_ext/io/csv.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

/// Labels that are numbers compare by value, so that 1 and 1.0 are one class. One whose mark could
/// be a thousands separator compares as text.
std::string class_key(const std::string& label, char delimiter) {
  // Semicolons are how spreadsheets save where a point groups thousands.
  if (label.find_first_of(delimiter == ';' ? ".," : ",") != std::string::npos &&
      could_be_grouped(label)) {
    return label + '\0';  // No other key has this character.
  }
  const std::optional<double> value = number_in(label);
  return value && std::abs(*value) < 0x1p53 ? concat(*value + 0.0) : label;
}

std::span<const std::string> features_of(const csv_record& record) {
  return std::span(record.cells).first(record.cells.size() - 1);
}

bool has_no_numbers(std::span<const std::string> cells) {
  return std::ranges::none_of(cells,
                              [](const std::string& cell) { return number_in(cell).has_value(); });
}

bool are_names(std::span<const std::string> cells) {
  return has_no_numbers(cells) && !std::ranges::all_of(cells, &std::string::empty);
}

/// Columns named 0, 1, 2, ... or 1, 2, 3, ..., as data frames write them.
bool count_up(std::span<const std::string> names) {
  if (!names.empty() && names.front().empty()) names = names.subspan(1);
  if (names.size() < 2) return false;
  const std::size_t first = names.front() == "0" ? 0 : 1;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] != concat(first + index)) return false;
  }
  return true;
}

/// Numbered columns over a label that no other row has.
bool is_numbered_header(std::span<const csv_record> records, char delimiter) {
  const std::string label = class_key(records.front().cells.back(), delimiter);
  return count_up(features_of(records.front())) &&
         std::ranges::none_of(records.subspan(1), [&](const csv_record& other) {
           return class_key(other.cells.back(), delimiter) == label;
         });
}

/// A caption above the table: one cell of text, with no more than padding after it.
bool is_title(const csv_record& record) {
  return !number_in(record.cells.front()) &&
         std::ranges::all_of(std::span(record.cells).subspan(1), &std::string::empty);
}

std::size_t usual_width(std::span<const csv_record> records) {
  std::map<std::size_t, std::size_t> rows_by_width;
  std::size_t usual = records.front().cells.size();
  for (const csv_record& record : records) {
    const std::size_t width = record.cells.size();
    const std::size_t rows = ++rows_by_width[width];
    if (rows > rows_by_width[usual]) usual = width;
  }
  return usual;
}

/// A title counts as one only above a header; above data it may be a damaged row.
std::span<const csv_record> below_titles(std::span<const csv_record> records, header_row header) {
  const auto first = std::ranges::find_if_not(records, is_title);
  const bool is_header = first != records.end() && header != header_row::absent &&
                         first->cells.size() > 1 && has_no_numbers(features_of(*first));
  return is_header ? std::span(first, records.end()) : records;
}

/// A table's rows, and the columns of them that hold data.
struct table_body {
  table_body(const csv_reader& file, std::span<const csv_record> records, bool has_header)
      : reader(file), rows(records.subspan(has_header ? 1 : 0)), columns(usual_width(records)) {
    if (!has_header) return;
    const csv_record& top = records.front();
    // Data frames write their row numbers under an empty name.
    if (columns > 1 && top.cells.front().empty()) first_column = 1;
    if (top.cells.size() != columns) {
      reader.fail(top.line, concat("the header has ", top.cells.size(),
                                   " columns, but the rows have ", columns));
    }
  }

  /// Appends a row's numbers, up to the column `end`.
  void read(const csv_record& row, std::size_t end, std::vector<double>& values) {
    if (row.cells.size() != columns) {
      reader.fail(row.line, concat("expected ", columns, " columns, but found ", row.cells.size()));
    }
    for (std::size_t column = first_column; column < end; ++column) {
      values.push_back(numbers.read(row, column));
    }
  }

  const csv_reader& reader;
  number_reader numbers{reader};
  std::span<const csv_record> rows;
  std::size_t columns, first_column = 0;
};

bool is_header_of_numbers(const csv_reader& reader, const csv_record& top) {
  if (are_names(top.cells)) return true;
  const bool could_be_data = std::ranges::all_of(
      top.cells, [](const std::string& cell) { return number_in(cell).has_value(); });
  if (could_be_data && top.cells.size() > 2 && count_up(top.cells)) {
    reader.fail(top.line,
                "this could be data or the numbers of the columns; say which, with --header or "
                "--no-header");
  }
  // What is not a number is then an empty name, or the name of the last column.
  return !could_be_data && !top.cells.back().empty() &&
         (count_up(top.cells) || count_up(features_of(top)));
}

}  // namespace

labelled_table parse_labelled_table(std::string_view text, const std::string& name,
                                    header_row header) {
  csv_reader reader(text, name);
  const std::vector<csv_record> all = reader.all_records();
  const std::span<const csv_record> records = below_titles(all, header);
  if (records.empty()) throw file_error(name + " has no rows of data");
  if (usual_width(records) < 2) {
    reader.fail(records.front().line, "a row needs at least one number and then a label");
  }
  table_body body(
      reader, records,
      header == header_row::present ||
          (header == header_row::detect && (are_names(features_of(records.front())) ||
                                            is_numbered_header(records, reader.delimiter()))));
  if (body.rows.empty()) throw file_error(name + " has a header but no rows of data");
  if (body.columns == 2) body.first_column = 0;  // The one feature, even without a name.

  labelled_table table;
  table.data.features = body.columns - 1 - body.first_column;
  std::map<std::string, std::size_t> classes;
  for (const csv_record& row : body.rows) {
    body.read(row, body.columns - 1, table.data.values);
    const std::string& label = row.cells.back();
    if (label.empty()) reader.fail(row.line, "the label, in the last column, is empty");
    const auto [known, is_new] =
        classes.try_emplace(class_key(label, reader.delimiter()), classes.size());
    if (is_new) table.class_names.push_back(label);
    table.data.labels.push_back(known->second);
    table.lines.push_back(row.line);
  }
  body.numbers.check_decimal_marks();
  table.data.classes = classes.size();
  return table;
}

number_table parse_number_table(std::string_view text, const std::string& name, header_row header) {
  csv_reader reader(text, name);
  const std::vector<csv_record> all = reader.all_records();
  const std::span<const csv_record> records = below_titles(all, header);
  if (records.empty()) return {};
  const csv_record& top = records.front();
  const bool has_header = header == header_row::present ||
                          (header == header_row::detect && is_header_of_numbers(reader, top));
  table_body body(reader, records, has_header);

  number_table table{body.rows.size(), body.columns - body.first_column, {}, {}};
  if (has_header) {
    table.names.assign(top.cells.end() - std::ptrdiff_t(table.columns), top.cells.end());
  }
  for (const csv_record& row : body.rows) body.read(row, body.columns, table.values);
  body.numbers.check_decimal_marks();
  return table;
}

}  // namespace viennacl::ext::io
