#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/file.hpp"

namespace viennacl::ext::io {

struct dialect {
  bool has(char delimiter) const { return delimiters.find(delimiter) != std::string::npos; }

  /// Each of these ends a cell. A space stands for any run of spaces and tabs.
  std::string delimiters = " ";
  /// A line that starts with one of these is a comment.
  std::string comment_marks = "#%";
};

/// The text without its byte order mark. Throws a file_error if the bytes are not text.
std::string_view text_in(std::string_view bytes, std::string_view name);

bool starts_comment(std::string_view line, const dialect& rules);

/// The contents of a cell that a row_scanner gave, with any doubled quotes made single.
std::string unescaped(std::string_view cell);

/// Thrown at the end of a scanner's text, which may be only a piece of a file.
class unclosed_quote : public file_error {
 public:
  using file_error::file_error;
};

/// Splits text into rows of cells for every reader, and copies nothing. It takes any line ending,
/// RFC 4180's quotes, and a Python dictionary as a row's last cell. Cells lose the blanks around
/// them, and their quotes unless they hold more.
class row_scanner {
 public:
  /// `name` is for messages, and must outlive the scanner, as must the text.
  row_scanner(std::string_view text, std::string_view name, dialect rules,
              std::size_t first_line = 1);

  // These three move on, and give false at the end of the text.
  bool next_line();          ///< a comment has no cells
  bool next_row_or_blank();  ///< passes over comments
  bool next_row();           ///< and over rows with nothing in their cells

  /// The quick way through a row of exactly `width` cells with single separators, which spares
  /// them a second pass. `parse(column, cell, end)` takes what it can of the text that starts at
  /// the cell and gives where it stopped; or null, to leave the cell as text. If the row turns out
  /// otherwise, this gives false and stays before it.
  bool next_plain_row(std::size_t width, auto parse);

  std::span<const std::string_view> cells() const { return cells_; }
  bool is_comment() const { return is_comment_; }
  bool is_blank() const {
    return std::ranges::all_of(cells_, [](std::string_view cell) { return cell.empty(); });
  }
  /// The current row as it is written, without its ending.
  std::string_view row_text() const { return row_; }
  /// Where the current row starts, from 1.
  std::size_t line() const { return line_; }
  std::size_t next_line_number() const { return next_line_; }

  std::string_view name() const { return name_; }
  const dialect& rules() const { return rules_; }
  std::string_view unread() const { return {at_, end_}; }

  /// The unread text in pieces of whole lines: up to `most`, if it is long enough to be worth them.
  struct piece;
  std::vector<piece> pieces(std::size_t most) const;

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  /// A notable letter may start a quote, a comment, a dictionary or a no-break space.
  enum letter_kind : std::uint8_t {
    plain = 0,
    blank = 1,
    delimiter = 2,
    line_end = 4,
    notable = 8
  };

  bool is(const char* at, int kinds) const {
    return at != end_ && (kinds_[static_cast<unsigned char>(*at)] & kinds) != 0;
  }
  bool ends_line(const char* at) const { return at == end_ || is(at, line_end); }
  const char* past_blanks(const char* at) const;
  const char* end_of_line(const char* at) const;
  void end_row(const char* at);
  const char* take_plain_cells(const char* at);
  const char* take_any_cells(const char* at);
  const char* take_cell(const char* start);
  const char* take_quoted_cell(const char* start);

  const char *at_, *end_;
  std::string_view name_, row_;
  dialect rules_;
  std::array<std::uint8_t, 256> kinds_{};
  int cell_ends_;
  std::vector<std::string_view> cells_;
  std::size_t line_, next_line_;
  bool is_comment_ = false;
};

bool row_scanner::next_plain_row(std::size_t width, auto parse) {
  cells_.resize(width);
  const char* at = at_;
  for (std::size_t column = 0;; ++column, ++at) {
    const char* const start = at;
    if (at = parse(column, start, end_); at == nullptr) {
      for (at = start; at != end_ && !is(at, ~plain);) ++at;
    }
    cells_[column] = {start, at};
    if (at == start || (column + 1 == width ? !ends_line(at) : !is(at, cell_ends_ & ~line_end)))
      return false;
    if (column + 1 == width) break;
  }
  line_ = next_line_++;
  is_comment_ = false;
  end_row(at);
  return true;
}

struct row_scanner::piece {
  row_scanner rows;
  std::size_t lines = 0;
};

}  // namespace viennacl::ext::io
