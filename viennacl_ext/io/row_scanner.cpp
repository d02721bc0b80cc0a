#include "viennacl_ext/io/row_scanner.hpp"

#include <algorithm>
#include <utility>

#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/parallel.hpp"
#include "viennacl_ext/io/python_dictionary.hpp"

namespace viennacl::ext::io {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// The longest ending comes from converting a file for Windows twice.
std::size_t ending_length(std::string_view text) {
  if (!text.starts_with('\r')) return text.empty() ? 0 : 1;
  return text.starts_with("\r\n") ? 2 : text.starts_with("\r\r\n") ? 3 : 1;
}

std::size_t count_line_endings(std::string_view text) {
  std::size_t endings = 0;
  // Counting in bytes lets the compiler take a whole vector of them at a time.
  constexpr std::size_t block = 240;
  for (std::size_t at = 0; at < text.size(); at += block) {
    std::uint8_t in_block = 0;
    for (const char letter : text.substr(at, block))
      in_block = static_cast<std::uint8_t>(in_block + (letter == '\n' ? 1 : 0));
    endings += in_block;
  }
  for (std::size_t at = 0; (at = text.find('\r', at)) != std::string_view::npos; ++at) {
    if (ending_length(text.substr(at)) == 1) ++endings;
  }
  return endings;
}

std::string_view without_trailing_blanks(std::string_view text) {
  while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with(no_break_space))
    text.remove_suffix(text.ends_with(no_break_space) ? no_break_space.size() : 1);
  return text;
}

}  // namespace

std::string_view text_in(std::string_view bytes, std::string_view name) {
  if (bytes.find('\0') != std::string_view::npos) {
    throw file_error(runtime::concat(
        name,
        " is not UTF-8 text. It may be a workbook, which must be saved as CSV UTF-8, an "
        "archive other than gzip, or a binary graph such as Galois's .gr"));
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string unescaped(std::string_view cell) {
  if (!cell.starts_with('"')) return std::string(cell);
  std::string text;
  for (std::size_t at = 1; at + 1 < cell.size(); at += cell[at] == '"' ? 2U : 1U) text += cell[at];
  return text;
}

bool starts_comment(std::string_view line, const dialect& rules) {
  if (line.empty() || std::ranges::count(rules.comment_marks, line.front()) == 0) return false;
  const std::string_view cell = line.substr(0, line.find_first_of(" \t,;|\r\n"));
  // A spreadsheet fills a cell with # if its number does not fit.
  const bool is_overflow = cell.starts_with("####") && cell.size() < line.size() &&
                           line[cell.size()] != ' ' && rules.has(line[cell.size()]);
  return !is_spreadsheet_error(cell) && !is_overflow;
}

row_scanner::row_scanner(std::string_view text, std::string_view name, dialect rules,
                         std::size_t first_line)
    : at_(text.data()),
      end_(text.data() + text.size()),
      name_(name),
      rules_(std::move(rules)),
      cell_ends_(delimiter | line_end | (rules_.has(' ') ? blank : 0)),
      line_(first_line),
      next_line_(first_line) {
  const auto mark = [&](std::string_view letters, letter_kind kind) {
    for (const char letter : letters) kinds_[static_cast<unsigned char>(letter)] = kind;
  };
  mark("\"#{\xC2", notable);
  mark(rules_.comment_marks, notable);
  mark("\t", blank);
  mark(rules_.delimiters, delimiter);
  mark(" ", blank);
  mark("\r\n", line_end);
}

inline const char* row_scanner::past_blanks(const char* at) const {
  while (is(at, blank)) ++at;
  return at;
}

const char* row_scanner::end_of_line(const char* at) const {
  while (!ends_line(at)) ++at;
  return at;
}

/// Takes the cells of plain letters that a single separator or the line's end follows, as nearly
/// all are. Gives the start of the first other cell, or the line's end.
inline const char* row_scanner::take_plain_cells(const char* at) {
  const auto kind_of = [kinds = kinds_.data(), end = end_](const char* letter) {
    return letter == end ? std::uint8_t{line_end} : kinds[static_cast<unsigned char>(*letter)];
  };
  for (const int cell_ends = cell_ends_; kind_of(at) == plain;) {
    const char* stop = at + 1;
    while (kind_of(stop) == plain) ++stop;
    const bool is_last = kind_of(stop) == line_end;
    if (!is_last && ((kind_of(stop) & cell_ends) == 0 || kind_of(stop + 1) != plain)) break;
    cells_.emplace_back(at, stop);
    if (is_last) return stop;
    at = stop + 1;
  }
  return at;
}

/// Gives the line's end.
const char* row_scanner::take_any_cells(const char* at) {
  at = past_blanks(at);
  is_comment_ = cells_.empty() && starts_comment({at, end_}, rules_);
  if (is_comment_) return end_of_line(at);
  while (!ends_line(at)) {
    at = past_blanks(take_cell(at));
    if (is(at, delimiter)) {
      at = past_blanks(at + 1);
      if (ends_line(at)) cells_.emplace_back();
    }
    at = take_plain_cells(at);
  }
  return at;
}

/// Gives the place after the cell.
const char* row_scanner::take_cell(const char* start) {
  while (std::string_view(start, end_).starts_with(no_break_space))
    start = past_blanks(start + no_break_space.size());
  if (start != end_ && *start == '"') return take_quoted_cell(start);
  const char* at = start;
  for (bool may_open_dictionary = true; at != end_ && !is(at, cell_ends_); ++at) {
    if (*at == '{' && std::exchange(may_open_dictionary, false) && cells_.size() < 8) {
      const char* const end = end_of_line(at);
      if (is_dictionary(without_trailing_blanks({at, end}))) at = end - 1;
    } else if (*at == '#' && at != at_ && is(at - 1, blank) && is(at + 1, blank)) {
      // After a number, a lone # starts a remark.
      const std::string_view before = without_trailing_blanks({start, at});
      if (!is_number(before.empty() && !cells_.empty() ? cells_.back() : before)) continue;
      if (!before.empty()) cells_.push_back(before);
      return end_of_line(at);
    }
  }
  cells_.push_back(without_trailing_blanks({start, at}));
  return at;
}

const char* row_scanner::take_quoted_cell(const char* start) {
  const char* at = start;
  std::size_t parts = 0;
  for (; at != end_ && *at == '"'; ++at, ++parts) {
    at = std::find(at + 1, end_, '"');
    if (at == end_) throw unclosed_quote(name_, line_, "a quote is never closed");
  }
  cells_.push_back(parts == 1 ? std::string_view(start + 1, at - 1) : std::string_view(start, at));
  next_line_ += count_line_endings(cells_.back());
  if (at != end_ && !is(at, cell_ends_)) at = past_blanks(at);
  if (at != end_ && !is(at, cell_ends_)) fail("text follows a closing quote");
  return at;
}

bool row_scanner::next_line() {
  cells_.clear();
  if (at_ == end_) return false;
  line_ = next_line_++;
  is_comment_ = false;
  const char* at = take_plain_cells(at_);
  if (!ends_line(at)) at = take_any_cells(at);
  end_row(at);
  return true;
}

void row_scanner::end_row(const char* at) {
  row_ = {at_, at};
  at_ = at + ending_length({at, end_});
}

bool row_scanner::next_row_or_blank() {
  while (next_line()) {
    if (!is_comment_) return true;
  }
  return false;
}

bool row_scanner::next_row() {
  while (next_line()) {
    if (!is_blank()) return true;
  }
  return false;
}

std::vector<row_scanner::piece> row_scanner::pieces(std::size_t most) const {
  constexpr std::size_t least_bytes = 1 << 18;
  std::size_t count = std::min(most, parts_for(unread().size(), least_bytes));
  std::vector<piece> all;
  for (std::string_view rest = unread(); !rest.empty(); --count) {
    const std::size_t length = std::min(rest.find('\n', rest.size() / count), rest.size() - 1) + 1;
    all.push_back({{rest.substr(0, length), name_, rules_, next_line_}});
    rest.remove_prefix(length);
  }
  for_each_in_parallel(all.size(), [&](std::size_t index) {
    const std::string_view text = all[index].rows.unread();
    all[index].lines = count_line_endings(text) + (is(&text.back(), line_end) ? 0 : 1);
  });
  for (std::size_t index = 1; index < all.size(); ++index)
    all[index].rows.next_line_ = all[index - 1].rows.next_line_ + all[index - 1].lines;
  return all;
}

void row_scanner::fail(std::string_view problem) const { throw file_error(name_, line_, problem); }

}  // namespace viennacl::ext::io
