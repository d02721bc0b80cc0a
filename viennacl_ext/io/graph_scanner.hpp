#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace viennacl::ext::io {

/// A number as the formats write it, whatever the locale.
template <class T>
std::optional<T> number_from(std::string_view field) {
  if (field.starts_with('+') && !field.starts_with("+-")) field.remove_prefix(1);
  T value{};
  const auto [end, failure] = std::from_chars(field.data(), field.data() + field.size(), value);
  if (failure != std::errc() || end != field.data() + field.size()) return std::nullopt;
  return value;
}

/// Likewise for an integer, which NumPy and spreadsheets may have saved as 3.0 or 3e+00.
std::optional<std::int64_t> whole_number_from(std::string_view field);

/// Walks through the lines of a graph file and their fields. Unlike csv_reader it copies nothing,
/// as these files run to gigabytes.
class graph_scanner {
 public:
  enum class separators { blanks, blanks_or_commas };

  /// `name` is for messages. A line is a comment if it starts with one of `comment_marks`.
  graph_scanner(std::string_view text, std::string name, std::string_view comment_marks,
                separators between = separators::blanks);

  // These three move to another line, and give false at the end of the text.
  bool next_raw_line();
  bool next_line_or_blank();  ///< passes over comments
  bool next_line();           ///< and over blank lines

  bool has_field() const { return !line_.empty(); }
  std::string_view rest_of_line() const { return line_; }
  std::size_t bytes_left() const { return rest_.size(); }
  /// Whether the rest of the line is a comment. It fails at a spreadsheet's error, such as #N/A.
  bool is_at_comment() const;
  /// The comma, semicolon or tab that came after the latest field, or else a space.
  char passed_separator() const { return passed_separator_; }

  /// Takes the next field, which may be empty.
  std::string_view cell();

  // These take the next field, or fail with a message that calls it `what`.
  std::string_view field(std::string_view what);
  std::int64_t integer(std::string_view what);
  std::size_t count(std::string_view what);
  /// Reads a vertex from 1 to `vertices`, and gives it from 0.
  std::int32_t vertex(std::size_t vertices);

  void require_line_end() const;
  /// Throws a file_error that names the file and the line.
  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void refuse(std::string_view field, std::string_view wanted) const;

 private:
  bool is_comma(char letter) const { return takes_commas_ && (letter == ',' || letter == ';'); }
  void skip_blanks();

  std::string_view rest_, line_;
  std::string name_;
  std::string_view comment_marks_;
  bool takes_commas_, at_end_ = false;
  char passed_separator_ = ' ';
  std::size_t line_number_ = 0;
};

}  // namespace viennacl::ext::io
