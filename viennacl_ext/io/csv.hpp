#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace viennacl::ext::io {

struct csv_record {
  std::size_t line = 0;  ///< where it starts, from 1
  std::vector<std::string> cells;
};

/// Splits delimited text into records: RFC 4180 quoting, any line ending, and cells trimmed of
/// spaces. Records with nothing in them and lines that start with # are passed over.
class csv_reader {
 public:
  /// Finds the delimiter (tab, semicolon, comma, bar or spaces). `name` is for messages.
  csv_reader(std::string_view text, std::string name);

  char delimiter() const { return delimiter_; }
  std::string_view unread() const { return rest_; }
  /// False at the end of the text.
  bool next(csv_record& record);
  /// The rest, without the empty cells that trailing delimiters leave at the end of every row.
  std::vector<csv_record> all_records();
  [[noreturn]] void fail(std::size_t line, std::string_view problem) const;

 private:
  char likeliest_delimiter() const;
  void read_cell(std::string& cell);
  void skip_spaces();
  void skip_line();
  bool at_line_end() const;
  bool at_comment() const;

  std::string_view rest_;
  std::string name_;
  char delimiter_ = ',';
  std::size_t line_ = 1;
};

/// Whether a line's first word starts a comment: it begins with #, but is not a spreadsheet's #N/A
/// or #DIV/0!, which is a bad cell that must not make its row vanish.
bool is_comment(std::string_view word);

/// A cell as it must be written in a comma-separated file.
std::string csv_cell(std::string_view text);

}  // namespace viennacl::ext::io
