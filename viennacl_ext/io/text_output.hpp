#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "viennacl_ext/io/output_files.hpp"

namespace viennacl::ext::io {

/// Appends the shortest text that reads back as the number, and then a separator.
template <class Number>
void append_number(std::string& text, Number number, char separator) {
  std::array<char, 32> digits;
  char* end = std::to_chars(digits.begin(), digits.end() - 1, number).ptr;
  *end++ = separator;
  text.append(digits.data(), end);
}

/// A user's text as a cell between `delimiter`s. It is quoted if it must be, and gets an apostrophe
/// wherever a spreadsheet would see a formula start.
std::string text_cell(std::string_view text, char delimiter);

/// Writes what `append(row, text)` makes of each row, in order. It formats on all cores, and holds
/// only a few blocks of rows at a time, whose size follows from a row's `cells`.
void write_rows(const byte_sink& write, std::size_t rows, std::size_t cells,
                const std::function<void(std::size_t, std::string&)>& append);

}  // namespace viennacl::ext::io
