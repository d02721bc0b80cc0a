#include "viennacl_ext/io/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "viennacl_ext/io/file.hpp"

namespace viennacl::ext::io {

using runtime::concat;

std::optional<double> number_in(std::string_view cell) {
  if (const auto plain = number_from<double>(cell)) return plain;
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  if (cell.ends_with(',')) return std::nullopt;
  std::string respelt =
      cell.starts_with(minus_sign) ? concat('-', cell.substr(minus_sign.size())) : concat(cell);
  std::ranges::replace(respelt, ',', '.');
  return number_from<double>(respelt);
}

std::optional<std::int64_t> whole_number_in(std::string_view cell) {
  if (const auto exact = number_from<std::int64_t>(cell)) return exact;
  const auto real = number_in(cell);
  if (!real || std::abs(*real) >= 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

bool is_number(std::string_view cell) { return !std::isnan(number_in(cell).value_or(NAN)); }

bool could_be_grouped(std::string_view cell) {
  if (cell.starts_with('+') || cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t mark = cell.find_first_not_of("0123456789");
  return mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell.front() != '0' &&
         (cell[mark] == '.' || cell[mark] == ',') && cell.find_last_not_of("0123456789") == mark;
}

bool is_spreadsheet_error(std::string_view cell) {
  if (!cell.starts_with('#')) return false;
  const bool is_capitals = cell.size() > 3 && runtime::lower_case(cell) != cell &&
                           cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  return cell == "#N/A" || cell == "#NV" ||
         (is_capitals && (cell.ends_with('!') || cell.ends_with('?')));
}

bool marks_missing_value(std::string_view cell) {
  constexpr std::array<std::string_view, 7> marks{"", "?", "na", "n/a", "nan", "-nan", "<na>"};
  return is_spreadsheet_error(cell) ||
         (cell.size() <= 4 && std::ranges::count(marks, runtime::lower_case(cell)) > 0);
}

std::string exact_text(long double number) {
  if (number != std::floor(number) || number < -0x1p63L || number >= 0x1p64L) {
    return concat(static_cast<double>(number));
  }
  return number < 0 ? concat(static_cast<std::int64_t>(number))
                    : concat(static_cast<std::uint64_t>(number));
}

std::string shown_cell(std::string_view cell) {
  constexpr std::size_t longest = 40;
  if (cell.empty()) return "empty";
  return concat('"', cell.substr(0, longest), cell.size() > longest ? "...\"" : "\"");
}

void decimal_marks::usage::note(std::string_view number, std::size_t number_line) {
  if (line == 0) *this = {number_line, std::string(number)};
  is_decimal = !could_be_grouped(number);
}

void decimal_marks::append(const decimal_marks& later) {
  for (const auto mark : {&decimal_marks::point_, &decimal_marks::comma_}) {
    if ((this->*mark).line == 0) this->*mark = later.*mark;
    (this->*mark).is_decimal |= (later.*mark).is_decimal;
  }
}

void decimal_marks::check(std::string_view file, bool between_semicolons) const {
  const auto refuse = [&](const usage& mark, std::string_view problem) {
    throw file_error(file, mark.line,
                     concat(shown_cell(mark.example), ' ', problem,
                            "; save the numbers with a decimal point, no thousands separator and "
                            "no semicolons"));
  };
  if (comma_.line != 0 && point_.line != 0) {
    refuse(comma_.is_decimal ? point_ : comma_, "has another decimal mark than other numbers");
  }
  const std::string_view ambiguous = "could have a decimal mark or a thousands separator";
  if (comma_.line != 0 && !comma_.is_decimal) refuse(comma_, ambiguous);
  // Semicolons are how spreadsheets save where a point groups thousands.
  if (point_.line != 0 && !point_.is_decimal && between_semicolons) refuse(point_, ambiguous);
}

}  // namespace viennacl::ext::io
