#include "viennacl_ext/io/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <regex>

#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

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

bool could_be_grouped(const std::string& cell) {
  static const std::regex grouped("[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}");
  return cell.size() <= 8 && std::regex_match(cell, grouped);
}

bool has_a_number(const csv_record& record) {
  return std::ranges::any_of(record.cells,
                             [](const std::string& cell) { return number_in(cell).has_value(); });
}

double number_reader::read(const csv_record& record, std::size_t column) {
  const std::string& cell = record.cells[column];
  const std::optional<double> value = number_in(cell);
  if (!value || !std::isfinite(*value)) {
    file_.fail(record.line, concat("column ", column + 1, " is ",
                                   cell.empty() ? "empty" : concat('"', cell.substr(0, 40), '"'),
                                   ", not a finite number"));
  }
  if (const std::size_t position = cell.find_first_of(".,"); position != std::string::npos) {
    usage& mark = cell[position] == ',' ? comma_ : point_;
    if (mark.line == 0) mark = {record.line, cell};
    mark.is_decimal = mark.is_decimal || !could_be_grouped(cell);
  }
  return *value;
}

void number_reader::check_decimal_marks() const {
  const auto refuse = [&](const usage& mark, std::string_view problem) {
    file_.fail(mark.line,
               concat('"', mark.example, "\" ", problem,
                      "; save the numbers with a decimal point and no thousands separator"));
  };
  if (comma_.line != 0 && point_.line != 0) {
    refuse(comma_.is_decimal ? point_ : comma_, "has another decimal mark than other numbers");
  }
  const std::string_view ambiguous = "could have a decimal mark or a thousands separator";
  if (comma_.line != 0 && !comma_.is_decimal) refuse(comma_, ambiguous);
  // Semicolons are how spreadsheets save where a point groups thousands.
  if (point_.line != 0 && !point_.is_decimal && file_.delimiter() == ';') refuse(point_, ambiguous);
}

}  // namespace viennacl::ext::io
