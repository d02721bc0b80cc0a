#include "viennacl_ext/io/graph_scanner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

std::optional<std::int64_t> whole_number_from(std::string_view field) {
  if (const auto exact = number_from<std::int64_t>(field)) return exact;
  const auto real = number_from<double>(field);
  if (!real || std::abs(*real) >= 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

graph_scanner::graph_scanner(std::string_view text, std::string name,
                             std::string_view comment_marks, separators between)
    : rest_(text),
      name_(std::move(name)),
      comment_marks_(comment_marks),
      takes_commas_(between == separators::blanks_or_commas) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  if (rest_.starts_with("\x1F\x8B")) throw file_error(name_ + " is compressed; gunzip it first");
  if (text.find('\0') != std::string_view::npos) {
    throw file_error(name_ +
                     " is not UTF-8 text (it may be UTF-16, an archive, or a binary graph such as "
                     "Galois's .gr)");
  }
}

bool graph_scanner::next_raw_line() {
  if (at_end_) return false;
  line_ = {rest_.begin(), std::ranges::find_if(
                              rest_, [](char letter) { return letter == '\n' || letter == '\r'; })};
  rest_.remove_prefix(line_.size());
  at_end_ = rest_.empty();
  // The longest ending comes from converting a file for Windows twice.
  rest_.remove_prefix(rest_.starts_with("\r\r\n") ? 3
                      : rest_.starts_with("\r\n") ? 2
                      : at_end_                   ? 0
                                                  : 1);
  if (!at_end_ || !line_.empty() || line_number_ == 0) ++line_number_;
  // Trailing commas are a spreadsheet's empty cells.
  while (!line_.empty() && is_comma(line_.back())) line_.remove_suffix(1);
  skip_blanks();
  return true;
}

bool graph_scanner::next_line_or_blank() {
  while (next_raw_line()) {
    if (!is_at_comment()) return true;
  }
  return false;
}

bool graph_scanner::is_at_comment() const {
  if (line_.empty() || std::ranges::count(comment_marks_, line_.front()) == 0) return false;
  for (const std::string_view mark :
       {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!", "#ERROR!"}) {
    if (line_.starts_with(mark)) fail(concat(mark, " is a spreadsheet's error, not a number"));
  }
  return true;
}

bool graph_scanner::next_line() {
  while (next_line_or_blank()) {
    if (has_field()) return true;
  }
  return false;
}

void graph_scanner::skip_blanks() {
  while (line_.starts_with(' ') || line_.starts_with('\t')) line_.remove_prefix(1);
}

std::string_view graph_scanner::cell() {
  std::size_t length = 0;
  while (length < line_.size() && line_[length] != ' ' && line_[length] != '\t' &&
         !is_comma(line_[length])) {
    ++length;
  }
  std::string_view found = line_.substr(0, length);
  line_.remove_prefix(length);
  passed_separator_ = line_.starts_with('\t') ? '\t' : ' ';
  skip_blanks();
  if (!line_.empty() && is_comma(line_.front())) {
    passed_separator_ = line_.front();
    line_.remove_prefix(1);
    skip_blanks();
  }
  if (length >= 2 && found.front() == '"' && found.back() == '"')
    found = found.substr(1, length - 2);
  return found;
}

std::string_view graph_scanner::field(std::string_view what) {
  const std::string_view found = cell();
  if (found.empty()) fail(concat(what, " is missing"));
  return found;
}

std::int64_t graph_scanner::integer(std::string_view what) {
  const std::string_view text = field(what);
  const auto value = whole_number_from(text);
  if (!value) refuse(text, what);
  return *value;
}

std::size_t graph_scanner::count(std::string_view what) {
  const std::int64_t value = integer(what);
  if (value < 0) refuse(concat(value), what);
  return static_cast<std::size_t>(value);
}

std::int32_t graph_scanner::vertex(std::size_t vertices) {
  const std::int64_t id = integer("a vertex");
  if (id < 1 || static_cast<std::size_t>(id) > vertices) {
    fail(concat("vertex ", id, " is outside 1 to ", vertices));
  }
  return static_cast<std::int32_t>(id - 1);
}

void graph_scanner::require_line_end() const {
  if (has_field()) refuse(line_, "the end of the line");
}

void graph_scanner::fail(std::string_view problem) const {
  throw file_error(concat(name_, ':', line_number_, ": ", problem));
}

void graph_scanner::refuse(std::string_view field, std::string_view wanted) const {
  const bool is_ascii =
      std::ranges::all_of(field, [](unsigned char letter) { return letter < 0x80; });
  fail(concat("expected ", wanted, ", but found \"", field.substr(0, 40), '"',
              is_ascii ? "" : ", which has a character outside ASCII"));
}

}  // namespace viennacl::ext::io
