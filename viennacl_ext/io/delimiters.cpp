#include "viennacl_ext/io/delimiters.hpp"

#include <algorithm>
#include <map>

#include "viennacl_ext/io/numbers.hpp"

namespace viennacl::ext::io {
namespace {

/// Such as "1 2", but not "1 234,5", whose blank may group thousands.
bool holds_several_numbers(std::string_view cell) {
  if (cell.find_first_of(" \t") == std::string_view::npos) return false;
  const std::vector<sampled_row> split = sample_rows({cell, "", {}});
  if (split.empty() || split[0].numbers < 2 || split[0].numbers < split[0].used) return false;
  return !std::all_of(split[0].cells.begin() + 1, split[0].cells.end(), [](std::string_view part) {
    return std::min(part.find_first_of(".,"), part.size()) == 3;
  });
}

/// Whether numbers are lined up with any mixture of spaces and tabs, or have decimal commas between
/// blanks, so that the tabs or commas that gave `split` are no delimiters.
bool splits_better_at_blanks(const std::vector<sampled_row>& split, const row_scanner& at_blanks) {
  const auto clean_rows = [](const std::vector<sampled_row>& rows) {
    std::map<std::size_t, std::size_t> by_width;
    std::size_t most = 0;
    for (const sampled_row& row : rows) {
      if (row.numbers > 1 && row.numbers == row.used) most = std::max(most, ++by_width[row.used]);
    }
    return most;
  };
  const bool is_untidy = std::ranges::any_of(split, [&](const sampled_row& row) {
    return row.cells.size() != split.back().cells.size() ||
           std::ranges::any_of(row.cells, holds_several_numbers);
  });
  return is_untidy && clean_rows(sample_rows(at_blanks)) > clean_rows(split);
}

/// Takes Excel's own declaration, if the text starts with one.
std::optional<std::string> take_declared_delimiter(std::string_view& text) {
  constexpr std::string_view declaration = "sep=";
  if (!text.starts_with(declaration) || text.size() == declaration.size()) return std::nullopt;
  const std::string delimiter(1, text[declaration.size()]);
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return delimiter;
}

/// Whether a letter occurs outside the comments.
bool has_in_a_row(std::string_view text, char letter) {
  for (std::size_t at = 0; (at = text.find(letter, at)) != std::string_view::npos;) {
    const std::size_t start = text.find_last_of("\r\n", at) + 1;
    if (!starts_comment(text.substr(start), {})) return true;
    at = text.find_first_of("\r\n", at);
  }
  return false;
}

enum class comma_use { none, separator, decimal_mark, either };

/// What one row, split at all but its commas, shows of those.
comma_use commas_in(std::span<const std::string_view> cells, bool& stand_side_by_side) {
  const auto meet = [](std::string_view left, std::string_view right) {
    return !left.empty() && !right.empty() && !left.ends_with(',') && !right.starts_with(',');
  };
  const bool here = std::ranges::adjacent_find(cells, meet) != cells.end();
  stand_side_by_side = stand_side_by_side || here;
  comma_use use = comma_use::none;
  for (const std::string_view cell : cells) {
    if (cell.find(',') == std::string_view::npos) continue;
    if (cell.starts_with(',') || !number_in(cell)) {
      // Beside blanks, a comma within "1,234.5" groups thousands, which is refused as a number.
      const bool is_inner = !cell.starts_with(',') && !cell.ends_with(',');
      return here && is_inner ? comma_use::decimal_mark : comma_use::separator;
    }
    if (here) return comma_use::decimal_mark;
    use = comma_use::either;
  }
  return use;
}

}  // namespace

std::vector<sampled_row> sample_rows(row_scanner rows) {
  constexpr std::size_t most_rows = 64, least_rows = 3, most_bytes = 1 << 17;
  std::vector<sampled_row> sample;
  try {
    for (std::size_t bytes = 0;
         sample.size() < (bytes < most_bytes ? most_rows : least_rows) && rows.next_row();
         bytes += rows.row_text().size()) {
      sampled_row& row = sample.emplace_back();
      row.cells.assign(rows.cells().begin(), rows.cells().end());
      for (row.used = row.cells.size(); row.cells[row.used - 1].empty();) --row.used;
      row.numbers = static_cast<std::size_t>(std::ranges::count_if(row.cells, is_number));
      row.text = rows.row_text();
      row.line = rows.line();
    }
  } catch (const file_error&) {
    return sample;  // Quotes may make no sense under a delimiter that is only being tried.
  }
  return sample;
}

row_scanner scan_table(std::string_view bytes, std::string_view name,
                       const std::optional<std::string>& given_delimiters) {
  std::string_view text = text_in(bytes, name);
  const std::optional<std::string> declared = take_declared_delimiter(text);
  if (given_delimiters || declared)
    return {text, name, {given_delimiters ? *given_delimiters : *declared}};
  // Commas and blanks come late, because they also occur inside cells.
  row_scanner at_blanks(text, name, {});
  for (const char* candidate : {"\t", ";", "|", ",", " "}) {
    row_scanner rows(text, name, {candidate});
    const std::vector<sampled_row> sample = sample_rows(rows);
    const auto split_rows =
        std::ranges::count_if(sample, [](const sampled_row& row) { return row.cells.size() > 1; });
    if (2 * split_rows <= std::ssize(sample)) continue;
    return !rows.rules().has(' ') && splits_better_at_blanks(sample, at_blanks) ? at_blanks : rows;
  }
  return {text, name, {","}};
}

row_scanner scan_ragged_rows(std::string_view bytes, std::string_view name) {
  std::string_view text = text_in(bytes, name);
  const std::optional<std::string> declared = take_declared_delimiter(text);
  if (declared) {
    row_scanner rows(text, name, {" " + *declared});
    rows.next_line();
    return rows;
  }
  const std::string others = has_in_a_row(text, ';') ? " ;|" : " |";
  row_scanner with_commas(text, name, {others + ','}), without_commas(text, name, {others});
  if (!has_in_a_row(text, ',')) return without_commas;

  std::size_t doubtful_line = 0;
  bool stand_side_by_side = false;
  try {
    for (row_scanner rows = without_commas; rows.next_row();) {
      const comma_use use = commas_in(rows.cells(), stand_side_by_side);
      if (use == comma_use::separator) return with_commas;
      if (use == comma_use::decimal_mark) return without_commas;
      if (use == comma_use::either && doubtful_line == 0) doubtful_line = rows.line();
    }
  } catch (const file_error&) {
    return with_commas;  // A comma follows a closing quote.
  }
  if (doubtful_line == 0 || stand_side_by_side) return without_commas;
  throw file_error(name, doubtful_line,
                   "a comma could be a decimal mark or a separator; use decimal points, and blanks "
                   "between numbers");
}

}  // namespace viennacl::ext::io
