#include "viennacl_ext/io/table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <regex>
#include <span>

#include "viennacl_ext/io/csv.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

/// The value of a cell that is one number, with a point or a comma as its decimal mark.
std::optional<double> number_in(std::string cell) {
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  if (cell.starts_with(minus_sign)) cell.replace(0, minus_sign.size(), "-");
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.erase(0, 1);
  std::ranges::replace(cell, ',', '.');
  double value = 0;
  const auto [end, failure] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (failure != std::errc() || end != cell.data() + cell.size()) return std::nullopt;
  return value;
}

/// Works out whether a point or a comma is the file's decimal mark, and so makes sure that no
/// thousands separator is taken for one.
class decimal_marks {
 public:
  void note(const std::string& cell, std::size_t line) {
    const std::size_t position = cell.find_first_of(".,");
    if (position == std::string::npos) return;
    usage& mark = cell[position] == ',' ? comma_ : point_;
    if (mark.line == 0) mark = {line, cell};
    static const std::regex grouped("[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}");
    mark.is_decimal = mark.is_decimal || cell.size() > 8 || !std::regex_match(cell, grouped);
  }

  void check(const csv_reader& reader) const {
    const auto refuse = [&](const usage& mark, std::string_view problem) {
      reader.fail(mark.line,
                  concat('"', mark.example, "\" ", problem,
                         "; save the numbers with a decimal point and no thousands separator"));
    };
    if (comma_.line != 0 && point_.line != 0) {
      refuse(comma_.is_decimal ? point_ : comma_, "has another decimal mark than other numbers");
    }
    const std::string_view ambiguous = "could have a decimal mark or a thousands separator";
    if (comma_.line != 0 && !comma_.is_decimal) refuse(comma_, ambiguous);
    // Semicolons are how spreadsheets save where a point groups thousands.
    if (point_.line != 0 && !point_.is_decimal && reader.delimiter() == ';') {
      refuse(point_, ambiguous);
    }
  }

 private:
  struct usage {
    std::size_t line = 0;  ///< of the first number with this mark
    std::string example;
    bool is_decimal = false;
  };

  usage point_, comma_;
};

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

/// Drops the empty cells that trailing delimiters leave at the end of every row.
void drop_empty_last_columns(std::vector<csv_record>& records) {
  const auto used = [](const csv_record& record) {
    return static_cast<std::size_t>(std::find_if_not(record.cells.rbegin(), record.cells.rend(),
                                                     std::mem_fn(&std::string::empty))
                                        .base() -
                                    record.cells.begin());
  };
  std::size_t columns = 0;
  for (const csv_record& record : records) columns = std::max(columns, used(record));
  for (csv_record& record : records) record.cells.resize(std::min(record.cells.size(), columns));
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
  std::vector<csv_record> all;
  for (csv_record record; reader.next(record);) all.push_back(std::move(record));
  drop_empty_last_columns(all);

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
  decimal_marks marks;
  for (const csv_record& record : records) {
    const auto& [line, cells] = record;
    if (cells.size() != columns) {
      reader.fail(line, concat("expected ", columns, " columns, but found ", cells.size()));
    }
    for (std::size_t column = first_feature; column + 1 < columns; ++column) {
      const std::optional<double> value = number_in(cells[column]);
      if (!value || !std::isfinite(*value)) {
        reader.fail(
            line,
            concat("column ", column + 1, " is ",
                   cells[column].empty() ? "empty" : concat('"', cells[column].substr(0, 40), '"'),
                   ", not a finite number"));
      }
      marks.note(cells[column], line);
      table.data.values.push_back(*value);
    }
    if (cells.back().empty()) reader.fail(line, "the label, in the last column, is empty");
    const auto [known, is_new] = classes.try_emplace(class_key(cells.back()), classes.size());
    if (is_new) table.class_names.push_back(cells.back());
    table.data.labels.push_back(known->second);
    table.lines.push_back(line);
  }
  marks.check(reader);
  table.data.classes = classes.size();
  return table;
}

}  // namespace viennacl::ext::io
