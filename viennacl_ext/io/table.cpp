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

/// Labels that are numbers compare by value, so that 1 and 1.0 are one class.
std::string class_key(const std::string& label) {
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

/// Columns named 0, 1, 2, ... or 1, 2, 3, ..., as data frames write them, over a label that no
/// other row has.
bool is_numbered_header(std::span<const csv_record> records) {
  auto names = features_of(records.front());
  if (!names.empty() && names.front().empty()) names = names.subspan(1);
  if (names.size() < 2) return false;
  const std::size_t first = names.front() == "0" ? 0 : 1;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] != concat(first + index)) return false;
  }
  const std::string label = class_key(records.front().cells.back());
  return std::ranges::none_of(records.subspan(1), [&](const csv_record& other) {
    return class_key(other.cells.back()) == label;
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

}  // namespace

labelled_table parse_labelled_table(std::string_view text, const std::string& name,
                                    header_row header) {
  csv_reader reader(text, name);
  const std::vector<csv_record> all = reader.all_records();

  std::span<const csv_record> records(all);
  // A title counts as one only above a header; above data it may be a damaged row.
  const auto below_titles = std::ranges::find_if_not(records, is_title);
  if (below_titles != records.end() && header != header_row::absent &&
      has_no_numbers(features_of(*below_titles))) {
    records = {below_titles, records.end()};
  }
  if (records.empty()) throw file_error(name + " has no rows of data");

  const std::size_t columns = usual_width(records);
  if (columns < 2) {
    reader.fail(records.front().line, "a row needs at least one number and then a label");
  }
  std::size_t first_feature = 0;
  const csv_record& top = records.front();
  const auto top_features = features_of(top);
  const bool has_names =
      has_no_numbers(top_features) && !std::ranges::all_of(top_features, &std::string::empty);
  if (header == header_row::present ||
      (header == header_row::detect && (has_names || is_numbered_header(records)))) {
    // Data frames write their row numbers under an empty name.
    if (columns > 2 && top.cells.front().empty()) first_feature = 1;
    if (top.cells.size() != columns) {
      reader.fail(top.line, concat("the header has ", top.cells.size(),
                                   " columns, but the rows have ", columns));
    }
    records = records.subspan(1);
    if (records.empty()) throw file_error(name + " has a header but no rows of data");
  }

  labelled_table table;
  table.data.features = columns - 1 - first_feature;
  std::map<std::string, std::size_t> classes;
  number_reader numbers(reader);
  for (const csv_record& record : records) {
    const auto& [line, cells] = record;
    if (cells.size() != columns) {
      reader.fail(line, concat("expected ", columns, " columns, but found ", cells.size()));
    }
    for (std::size_t column = first_feature; column + 1 < columns; ++column) {
      table.data.values.push_back(numbers.read(record, column));
    }
    if (cells.back().empty()) reader.fail(line, "the label, in the last column, is empty");
    const auto [known, is_new] = classes.try_emplace(class_key(cells.back()), classes.size());
    if (is_new) table.class_names.push_back(cells.back());
    table.data.labels.push_back(known->second);
    table.lines.push_back(line);
  }
  numbers.check_decimal_marks();
  table.data.classes = classes.size();
  return table;
}

}  // namespace viennacl::ext::io
