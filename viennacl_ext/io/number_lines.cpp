#include "viennacl_ext/io/number_lines.hpp"

#include <algorithm>
#include <cctype>

#include "viennacl_ext/io/numbers.hpp"

namespace viennacl::ext::io {
namespace {

/// Each line but the comments, split at blanks, semicolons and quotes.
std::vector<csv_record> words_by_line(std::string_view text) {
  constexpr std::string_view gaps = " \t;\"\xC2\xA0";
  std::vector<csv_record> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    csv_record record{number, {}};
    for (std::size_t start = 0; (start = line.find_first_not_of(gaps)) != std::string_view::npos;) {
      line.remove_prefix(start);
      line.remove_prefix(
          record.cells.emplace_back(line.substr(0, line.find_first_of(gaps))).size());
    }
    if (record.cells.empty() || !is_comment(record.cells.front()))
      lines.push_back(std::move(record));
  }
  return lines;
}

bool has_inner_comma(const std::string& word) {
  const std::size_t comma = word.find(',');
  return comma > 0 && comma < word.size() - 1 &&
         std::isdigit(static_cast<unsigned char>(word[comma + 1])) != 0;
}

/// Whether commas can only be decimal marks: two words stand side by side with no comma between
/// them, or one with a comma inside is followed by a comma of its own, as in "0,5","0,7".
bool has_decimal_commas(const csv_record& record) {
  return std::ranges::adjacent_find(record.cells,
                                    [](const std::string& left, const std::string& right) {
                                      return (!left.ends_with(',') && !right.starts_with(',')) ||
                                             (has_inner_comma(left) && right == ",");
                                    }) != record.cells.end();
}

void split_at_commas(csv_record& record, bool keeps_inner) {
  std::vector<std::string> cells;
  for (const std::string& word : record.cells) {
    for (std::size_t start = 0;
         (start = word.find_first_not_of(',', start)) != std::string::npos;) {
      const std::size_t end = keeps_inner ? word.find_last_not_of(',') + 1 : word.find(',', start);
      start += cells.emplace_back(word.substr(start, end - start)).size();
    }
  }
  record.cells = std::move(cells);
}

}  // namespace

std::vector<std::vector<double>> parse_number_lines(std::string_view text,
                                                    const std::string& name) {
  const csv_reader file(text, name);
  std::vector<csv_record> lines = words_by_line(file.unread());
  const bool decimal_commas = std::ranges::any_of(lines, has_decimal_commas);

  // "0,25" could be one number or two, unless some word shows that commas separate.
  const auto separates = [](const std::string& word) {
    return word.find('.') != std::string::npos || std::ranges::count(word, ',') > 1;
  };
  const auto has_word = [](auto test) {
    return [test](const csv_record& record) { return std::ranges::any_of(record.cells, test); };
  };
  if (const auto doubtful = std::ranges::find_if(lines, has_word(has_inner_comma));
      !decimal_commas && doubtful != lines.end() &&
      std::ranges::none_of(lines, has_word(separates))) {
    file.fail(doubtful->line,
              "a comma could be a decimal mark or a separator; use decimal points, and blanks "
              "between numbers");
  }

  number_reader numbers(file);
  std::vector<std::vector<double>> rows;
  for (csv_record& record : lines) {
    split_at_commas(record, decimal_commas);
    std::vector<double>& row = rows.emplace_back();
    for (std::size_t column = 0; column < record.cells.size(); ++column)
      row.push_back(numbers.read(record, column));
  }
  numbers.check_decimal_marks();
  return rows;
}

}  // namespace viennacl::ext::io
