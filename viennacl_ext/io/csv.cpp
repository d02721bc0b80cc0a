#include "viennacl_ext/io/csv.hpp"

#include <algorithm>
#include <functional>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::size_t records_sampled = 64;

}  // namespace

csv_reader::csv_reader(std::string_view text, std::string name)
    : rest_(text), name_(std::move(name)) {
  if (text.find('\0') != std::string_view::npos) {
    throw file_error(name_ +
                     " is not UTF-8 text (it may be UTF-16 or a workbook); save it as CSV UTF-8");
  }
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  if (rest_.starts_with("sep=") && rest_.size() > 4) {  // Excel's own declaration.
    delimiter_ = rest_[4];
    skip_line();
  } else {
    delimiter_ = likeliest_delimiter();
  }
}

/// The first candidate that splits most of the first records. Commas and spaces come late because
/// they also occur inside cells.
char csv_reader::likeliest_delimiter() const {
  for (const char candidate : {'\t', ';', '|', ',', ' '}) {
    csv_reader trial = *this;
    trial.delimiter_ = candidate;
    std::size_t records = 0;
    std::size_t split = 0;
    try {
      for (csv_record record; records < records_sampled && trial.next(record); ++records) {
        if (record.cells.size() > 1) ++split;
      }
    } catch (const file_error&) {
      // Quotes that make no sense under this candidate end its sample.
      if (records == 0) continue;
    }
    if (2 * split > records) return candidate;
  }
  return ',';
}

bool csv_reader::next(csv_record& record) {
  while (!rest_.empty()) {
    skip_spaces();
    record.line = line_;
    record.cells.clear();
    for (bool more = !at_comment(); more;) {
      read_cell(record.cells.emplace_back());
      more = !at_line_end();
      if (more && delimiter_ != ' ') rest_.remove_prefix(1);
    }
    skip_line();
    if (!std::ranges::all_of(record.cells, &std::string::empty)) return true;
  }
  return false;
}

void csv_reader::read_cell(std::string& cell) {
  skip_spaces();
  if (!rest_.starts_with('"')) {
    std::string_view text =
        rest_.substr(0, rest_.find_first_of(std::string{delimiter_, '\r', '\n'}));
    rest_.remove_prefix(text.size());
    while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with(no_break_space)) {
      text.remove_suffix(text.ends_with(no_break_space) ? no_break_space.size() : 1);
    }
    cell = text;
    return skip_spaces();
  }

  const std::size_t opening_line = line_;
  while (rest_.starts_with('"')) {
    const std::size_t closing = rest_.find('"', 1);
    if (closing == std::string_view::npos) fail(opening_line, "a quote is never closed");
    cell += rest_.substr(1, closing - 1);
    rest_.remove_prefix(closing + 1);
    if (rest_.starts_with('"')) cell += '"';
  }
  line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
  if (delimiter_ != ' ') skip_spaces();
  if (!at_line_end() && rest_.front() != delimiter_) {
    fail(opening_line, "text follows a closing quote");
  }
  skip_spaces();
}

void csv_reader::skip_spaces() {
  while (rest_.starts_with(' ') || rest_.starts_with(no_break_space) ||
         (rest_.starts_with('\t') && delimiter_ != '\t')) {
    rest_.remove_prefix(rest_.starts_with(no_break_space) ? no_break_space.size() : 1);
  }
}

void csv_reader::skip_line() {
  rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  ++line_;
}

bool csv_reader::at_line_end() const {
  return rest_.empty() || rest_.front() == '\n' || rest_.front() == '\r';
}

bool is_comment(std::string_view word) {
  word = word.substr(0, word.find(','));
  return word.starts_with('#') && !(word == "#N/A" || word.starts_with("####") ||
                                    word.ends_with('!') || word.ends_with('?'));
}

bool csv_reader::at_comment() const {
  if (!rest_.starts_with('#')) return false;
  const std::string_view word =
      rest_.substr(0, rest_.find_first_of(std::string{delimiter_, ' ', '\r', '\n'}));
  return is_comment(word) || word.size() == rest_.size() || rest_[word.size()] != delimiter_;
}

std::vector<csv_record> csv_reader::all_records() {
  std::vector<csv_record> records;
  for (csv_record record; next(record);) records.push_back(std::move(record));
  const auto used = [](const csv_record& record) {
    return static_cast<std::size_t>(std::find_if_not(record.cells.rbegin(), record.cells.rend(),
                                                     std::mem_fn(&std::string::empty))
                                        .base() -
                                    record.cells.begin());
  };
  std::size_t columns = 0;
  for (const csv_record& record : records) columns = std::max(columns, used(record));
  for (csv_record& record : records) record.cells.resize(std::min(record.cells.size(), columns));
  return records;
}

void csv_reader::fail(std::size_t line, std::string_view problem) const {
  throw file_error(runtime::concat(name_, ", line ", line, ": ", problem));
}

std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace viennacl::ext::io
