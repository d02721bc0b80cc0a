#pragma once

#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

/// What the text of one cell means.
namespace viennacl::ext::io {

/// A number as programs write it, whatever the locale.
template <class T>
std::optional<T> number_from(std::string_view cell) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  T value{};
  const auto [end, failure] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (failure != std::errc() || end != cell.data() + cell.size()) return std::nullopt;
  return value;
}

/// std::from_chars, but up to seven digits take no loop, whose end the processor would mispredict.
/// That is a tenth of a whole run on a list of edges.
inline std::from_chars_result integer_from_chars(const char* text, const char* end,
                                                 std::int64_t& value) {
  std::uint64_t word = 0;
  if (std::endian::native == std::endian::little && end - text >= 8) std::memcpy(&word, text, 8);
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  word ^= '0' * each_byte;
  const std::uint64_t above_nine = (word | (word + 0x76 * each_byte)) & 0x80 * each_byte;
  const int digits = std::countr_zero(above_nine) / 8;
  if (digits == 0 || digits == 8) return std::from_chars(text, end, value);
  // With zeros in front, neighbours are joined into pairs, fours and all eight.
  word <<= 64 - 8 * digits;
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = static_cast<std::int64_t>((word * 10'000 + (word >> 32)) & 0xFFFFFFFF);
  return {text + digits, std::errc()};
}

/// A number as people write it too: with a decimal comma, or a typographic minus.
std::optional<double> number_in(std::string_view cell);
/// Likewise for an integer, which NumPy and spreadsheets may have saved as 3.0 or 3e+00.
std::optional<std::int64_t> whole_number_in(std::string_view cell);

/// Whether it is a number other than NaN.
bool is_number(std::string_view cell);
/// Whether its one mark could be a thousands separator, as in 1,000.
bool could_be_grouped(std::string_view cell);
/// Such as #N/A or #DIV/0!, which must not make its row vanish as a comment.
bool is_spreadsheet_error(std::string_view cell);
/// Empty, a spreadsheet's error, or NA, N/A, NaN or ?.
bool marks_missing_value(std::string_view cell);

/// The shortest text that reads back as this number: an integer's digits, or else a double's.
std::string exact_text(long double number);
/// In quotes and cut short, for a message.
std::string shown_cell(std::string_view cell);

/// Works out whether a point or a comma is the decimal mark of a file's numbers, and so makes sure
/// that no thousands separator is taken for one.
class decimal_marks {
 public:
  void note(std::string_view number, std::size_t line) {
    for (const char letter : number) {
      if (letter != '.' && letter != ',') continue;
      usage& mark = letter == '.' ? point_ : comma_;
      if (!mark.is_decimal) mark.note(number, line);
      return;
    }
  }
  /// Takes in what was noted of a later part of the file.
  void append(const decimal_marks& later);
  /// Throws a file_error if the numbers could be read in another way.
  void check(std::string_view file, bool between_semicolons) const;

 private:
  struct usage {
    void note(std::string_view number, std::size_t number_line);

    std::size_t line = 0;  ///< of the first number with this mark
    std::string example;
    bool is_decimal = false;
  };

  usage point_, comma_;
};

}  // namespace viennacl::ext::io
