#include "viennacl_ext/io/table_layout.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "viennacl_ext/io/delimiters.hpp"
#include "viennacl_ext/io/numbers.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;
using name_list = std::vector<std::string>;

/// Numbers that another delimiter joins are no text: their row must not pass for a title.
bool is_text(std::string_view cell) {
  if (is_number(cell) || marks_missing_value(cell)) return false;
  const std::vector<sampled_row> split = sample_rows({cell, "", {" ,;|", ""}});
  return split.empty() || split[0].numbers < split[0].used;
}

/// The columns that the usual row uses. Rows of numbers count before any others.
std::size_t usual_width(std::span<const sampled_row> sample) {
  const bool has_numbers = std::ranges::any_of(sample, &sampled_row::numbers);
  std::map<std::size_t, std::size_t> rows_of_size, width_of_size;
  std::size_t usual = 0;
  for (const sampled_row& row : sample) {
    if (has_numbers && row.numbers == 0) continue;
    const std::size_t size = row.cells.size();
    width_of_size[size] = std::max(width_of_size[size], row.used);
    if (++rows_of_size[size] > rows_of_size[usual]) usual = size;
  }
  return width_of_size[usual];
}

/// Between blanks, a unit in brackets belongs to the name before it.
name_list names_in(std::string_view line, const std::string& delimiters) {
  name_list names;
  for (const sampled_row& row : sample_rows({line, "", {delimiters, ""}})) {
    for (const std::string_view cell : row.cells) {
      if (delimiters == " " && !names.empty() && cell.find_first_of("([") == 0) {
        names.back() += concat(' ', cell);
      } else {
        names.push_back(unescaped(cell));
      }
    }
  }
  return names;
}

class layout_finder {
 public:
  layout_finder(const row_scanner& text, const table_hints& hints)
      : text_(text), hints_(hints), sample_(sample_rows(text)), width_(usual_width(sample_)) {}

  table_layout find(header_row header) {
    if (sample_.empty()) {
      row_scanner(text_).next_row();  // Throws if the first row is why.
      return {{text_}};
    }
    const sampled_row* title = last_title();
    if (header == header_row::absent) return below(title, {});
    if (auto named = header_of_names(header)) return *named;
    const sampled_row& top = rows_below(title).front();
    if (top.numbers == 0 && starts_like_a_header(top)) return below(&top, names_fitting(top));
    if (numbers_the_columns(top)) return below(&top, names_fitting(top));
    const bool is_numbered = could_number_the_columns(top);
    if (auto commented = title ? std::nullopt : header_behind_mark();
        commented && !(header == header_row::present && is_numbered)) {
      return *commented;
    }
    if (header == header_row::present) return below(&top, names_fitting(top));
    // SNAP's files have tabs below their comments, and often start with the edge from 0 to 1.
    if (is_numbered && !(text_.rules().has('\t') && follows_comment())) {
      fail(top.line,
           "this could be data or the numbers of the columns; say which, with --header or "
           "--no-header");
    }
    return below(title, {});
  }

 private:
  [[noreturn]] void fail(std::size_t line, std::string_view problem) const {
    throw file_error(text_.name(), line, problem);
  }

  std::span<const sampled_row> rows_below(const sampled_row* row) const {
    return std::span(sample_).subspan(row ? static_cast<std::size_t>(row - sample_.data()) + 1 : 0);
  }

  static bool holds_numbers(std::span<const sampled_row> rows, std::size_t column) {
    std::ptrdiff_t lead = 0;
    for (const sampled_row& row : rows) {
      if (column >= row.cells.size() || marks_missing_value(row.cells[column])) continue;
      lead += is_number(row.cells[column]) ? 2 : -1;
    }
    return lead > 0;
  }

  bool has_text_above_numbers(const sampled_row& row) const {
    for (std::size_t column = 0; column < row.used; ++column) {
      if (is_text(row.cells[column]) && holds_numbers(rows_below(&row), column)) return true;
    }
    return false;
  }

  std::ptrdiff_t known_among(const name_list& names) const {
    return std::ranges::count_if(names, std::cref(hints_.knows));
  }

  /// A line's names if there is one for each column, whatever separates them.
  std::optional<name_list> one_name_each(std::string_view line) const {
    for (const std::string& delimiters : {text_.rules().delimiters, concat(','), concat(' ')}) {
      name_list names = names_in(line, delimiters);
      const bool is_own = delimiters == text_.rules().delimiters;
      while (names.size() > width_ && names.back().empty()) names.pop_back();
      // The last columns may have names, and nothing below them.
      const bool fits = names.size() == width_ || (is_own && names.size() > width_ &&
                                                   names.size() <= sample_.back().cells.size());
      if (fits && (is_own || known_among(names) > 0)) return names;
    }
    return std::nullopt;
  }

  std::optional<name_list> names_above_rows(const sampled_row& row) const {
    if (auto names = one_name_each(row.text)) return names;
    // R's write.table puts a quoted name before each row, and nothing above those. Between blanks,
    // pandas puts a blank there.
    const std::span<const sampled_row> rows = rows_below(&row);
    if (row.cells.size() + 1 != width_ || rows.empty()) return std::nullopt;
    const bool is_from_r = row.text.starts_with('"') && rows[0].text.starts_with('"');
    const bool is_from_pandas =
        text_.rules().has(' ') && row.text.starts_with(' ') && rows[0].text.starts_with("0 ");
    if (!is_from_r && !is_from_pandas) return std::nullopt;
    name_list names = names_in(row.text, text_.rules().delimiters);
    names.emplace(names.begin());
    return names.size() == width_ ? std::optional(names) : std::nullopt;
  }

  name_list names_fitting(const sampled_row& row) const {
    if (auto names = names_above_rows(row)) return *names;
    fail(row.line, concat("the header has ", row.used, " columns, but the rows have ", width_,
                          "; if it is a title, put # before it"));
  }

  bool recurs_below(const sampled_row& row) const {
    return std::ranges::any_of(rows_below(&row), [&](const sampled_row& other) {
      return std::ranges::find_first_of(
                 other.cells, std::span(row.cells).first(std::min<std::size_t>(row.used, 2))) !=
             other.cells.end();
    });
  }

  /// A row without numbers above the first row of data. Other lines before it are titles.
  std::optional<table_layout> header_of_names(header_row header) const {
    const bool has_numbers = std::ranges::any_of(
        sample_, [&](const sampled_row& row) { return row.numbers > 0 && row.used >= width_; });
    const sampled_row* best = nullptr;
    name_list best_names;
    const auto merit = [&](const name_list& names) {
      return std::pair(known_among(names), -std::ranges::count(names, ""));
    };
    for (const sampled_row& row : sample_) {
      if (row.numbers > 0 && (row.used == width_ || is_number(row.cells.front()))) break;
      if (std::ranges::none_of(row.cells, is_text)) break;
      const auto names = row.numbers == 0 ? names_above_rows(row) : std::nullopt;
      if (!names || (is_prose(row) && row.used == 1)) continue;
      const bool is_header =
          header == header_row::present || has_text_above_numbers(row) ||
          (hints_.rows_may_lack_numbers ? known_among(*names) > 1 && !recurs_below(row)
                                        : !has_numbers || known_among(*names) > 0);
      if (is_header && (!best || merit(*names) > merit(best_names)))
        std::tie(best, best_names) = std::pair(&row, *names);
      if (row.used >= width_ && (!has_numbers || !is_header)) break;
    }
    if (!best) return std::nullopt;
    return below(best, best_names);
  }

  /// Such as ",0,1,2" or "0,1,label", where the other cells cannot be data.
  bool numbers_the_columns(const sampled_row& row) const {
    std::vector<std::string_view> numbers;
    std::ranges::copy_if(row.cells, std::back_inserter(numbers), is_number);
    const bool lacks_first_name = row.cells.front().empty() && row.numbers + 1 == row.used;
    if (!count_up(numbers)) return false;
    const bool has_name = has_text_above_numbers(row) ||
                          (!hints_.rows_may_lack_numbers && is_text(row.cells.front()) &&
                           hints_.knows(row.cells.front()));
    return lacks_first_name || (has_name && (numbers.front() == "0" || numbers.size() > 2));
  }

  /// pandas names columns from 0. A short such row is a likely start of any data, so it takes more
  /// to doubt it between blanks, which pandas does not write unless told to.
  bool could_number_the_columns(const sampled_row& row) const {
    if (row.used != width_ || !count_up(std::span(row.cells).first(row.used))) return false;
    if (width_ > 3) return true;
    if (row.cells.front() != "0") return false;
    const std::span<const sampled_row> rows = rows_below(&row);
    const auto ends_in_fraction = [](const sampled_row& other) {
      const std::string_view last = other.cells[other.used - 1];
      return is_number(last) && !number_from<std::int64_t>(last);
    };
    // The edges of a forest that vx-graph wrote ascend by weight.
    const bool ascends =
        std::ranges::is_sorted(&row, rows.data() + rows.size(), {},
                               [](auto& each) { return number_in(each.cells[each.used - 1]); });
    return !text_.rules().has(' ') || (!ascends && std::ranges::all_of(rows, ends_in_fraction));
  }

  bool follows_comment() const {
    row_scanner lines = text_;
    return lines.next_line() && lines.is_comment();
  }

  /// As numpy.savetxt writes it. Between blanks, only known names tell it from prose.
  std::optional<table_layout> header_behind_mark() const {
    std::optional<table_layout> found;
    std::ptrdiff_t most_known = text_.rules().has(' ') ? 1 : 0;
    for (row_scanner lines = text_; lines.next_line() && lines.is_blank();) {
      std::string_view line = lines.row_text();
      line.remove_prefix(std::min(line.find_first_not_of("#% "), line.size()));
      const std::size_t colon = line.find(": ");  // As in "Columns: a b".
      auto names = colon == line.npos ? std::nullopt : one_name_each(line.substr(colon + 1));
      if (!names) names = one_name_each(line);
      if (!lines.is_comment() || !names || std::ranges::any_of(*names, is_number) ||
          known_among(*names) < std::max<std::ptrdiff_t>(most_known, width_ == 1 ? 1 : 0)) {
        continue;
      }
      most_known = known_among(*names);
      found = laid_out(lines, sample_, *names);
      found->header_is_comment = true;
      found->top_line = lines.line();
    }
    return found;
  }

  bool starts_like_a_header(const sampled_row& row) const {
    return is_text(row.cells.front()) && holds_numbers(rows_below(&row), 0);
  }

  /// One cell of text in a wider table, or more words than there are columns.
  bool is_prose(const sampled_row& row) const {
    return row.numbers == 0 && is_text(row.cells.front()) &&
           (row.used == 1 ? width_ > 1
                          : text_.rules().has(' ') && row.used > width_ &&
                                known_among(names_in(row.text, " ")) == 0);
  }

  /// Prose is a title above a column of numbers. Above text it could be a damaged row.
  const sampled_row* last_title() const {
    const auto below_prose =
        std::ranges::find_if_not(sample_, [&](const sampled_row& row) { return is_prose(row); });
    if (below_prose == sample_.begin() || below_prose == sample_.end()) return nullptr;
    const sampled_row* title = &*std::prev(below_prose);
    return holds_numbers(rows_below(title), 0) || below_prose->cells.front().empty() ? title
                                                                                     : nullptr;
  }

  /// The table that starts after a row, or at the top.
  table_layout below(const sampled_row* row, const name_list& names) const {
    row_scanner body = text_;
    while (row && body.next_line() && body.line() < row->line) continue;
    table_layout layout = laid_out(body, rows_below(row), names);
    if (row && !names.empty()) layout.top_line = row->line;
    return layout;
  }

  table_layout laid_out(const row_scanner& body, std::span<const sampled_row> rows,
                        const name_list& names) const {
    table_layout layout{{body, std::max(width_, names.size())}, names};
    for (std::size_t column = 0; column < layout.rows.width; ++column)
      layout.holds_numbers.push_back(holds_numbers(rows, column));
    if (rows.empty()) return layout;
    layout.rows.start_with_text = !layout.holds_numbers.front() && is_text(rows[0].cells.front());
    layout.first_row = rows.front().cells;
    layout.top_line = rows.front().line;
    return layout;
  }

  const row_scanner& text_;
  const table_hints& hints_;
  std::vector<sampled_row> sample_;
  std::size_t width_;
};

}  // namespace

table_layout find_layout(const row_scanner& text, header_row header, const table_hints& hints) {
  return layout_finder(text, hints).find(header);
}

bool count_up(std::span<const std::string_view> cells) {
  if (cells.size() < 2) return false;
  std::size_t number = cells.front() == "0" ? 0 : 1;
  return std::ranges::all_of(cells,
                             [&](std::string_view cell) { return cell == concat(number++); });
}

}  // namespace viennacl::ext::io
