#include "viennacl_ext/io/table.hpp"

#include <algorithm>
#include <numeric>

#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/delimiters.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/python_dictionary.hpp"
#include "viennacl_ext/io/text_output.hpp"
#include "viennacl_ext/runtime/capacity.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

table_layout layout_of(std::string_view bytes, std::string_view name, const table_options& options,
                       table_hints hints) {
  if (is_npy(bytes)) return {{row_scanner("", name, {})}};
  hints.knows = [&options, reader_knows = hints.knows](std::string_view column) {
    return reader_knows(column) || std::ranges::count(options.columns, column) > 0;
  };
  return find_layout(scan_table(bytes, name, options.delimiters), options.header, hints);
}

}  // namespace

table::table(std::string_view bytes, std::string_view name, const table_options& options,
             const table_hints& hints)
    : name_(name), layout_(layout_of(bytes, name, options, hints)) {
  if (is_npy(bytes)) array_.emplace(bytes, name);
  constexpr double bytes_for_each_column = 64;  // in the lists that choose among them
  runtime::require_host_memory(concat("the ", width(), " columns of ", name),
                               bytes_for_each_column * static_cast<double>(width()));
  if (width() > 0) chosen_ = find(options.columns, "--columns");
}

std::string_view table::name_of(std::size_t column) const {
  return has_header() ? layout_.names[column] : std::string_view();
}

std::string table::shown(std::size_t column) const {
  return name_of(column).empty() || is_number(name_of(column)) ? concat(column + 1)
                                                               : text_cell(name_of(column), ' ');
}

bool table::holds_dictionaries(std::size_t column) const {
  return column < first_row().size() && is_dictionary(first_row()[column]);
}

column_list table::data_columns() const {
  const std::size_t first = has_header() && width() > 1 && name_of(0).empty() ? 1 : 0;
  column_list columns(width() - first);
  std::iota(columns.begin(), columns.end(), first);
  return columns;
}

column_list table::columns_named(const std::function<bool(std::string_view)>& test) const {
  column_list columns = has_header() ? data_columns() : column_list();
  std::erase_if(columns, [&](std::size_t column) { return !test(name_of(column)); });
  return columns;
}

std::size_t table::find_one(const std::string& wanted, std::string_view option) const {
  const std::size_t number = number_from<std::size_t>(wanted).value_or(0);
  if (number >= 1 && number <= width()) return number - 1;
  column_list named = columns_named([&](std::string_view name) { return name == wanted; });
  if (const std::string letters = letters_of(wanted); named.empty() && !is_number(wanted))
    named = columns_named([&](std::string_view name) { return letters_of(name) == letters; });
  if (named.size() == 1 && wanted != "0") return named.front();
  fail(concat(option, " asks for ", shown_cell(wanted), ", but ",
              named.size() > 1 ? "several columns have that name"
              : has_header()   ? "the columns are " + listed(data_columns())
                               : "there is no header",
              "; columns also have numbers, from 1 to ", width()));
}

column_list table::find(std::span<const std::string> wanted, std::string_view option) const {
  column_list columns;
  std::vector<bool> is_taken(width());
  for (const std::string& each : wanted) {
    const std::size_t column = columns.emplace_back(find_one(each, option));
    if (is_taken[column]) fail(concat(option, " asks twice for column ", shown(column)));
    is_taken[column] = true;
  }
  return columns;
}

void table::require_chosen(std::size_t least, std::size_t most, std::string_view meaning) const {
  if (chosen_.empty() || (chosen_.size() >= least && chosen_.size() <= most)) return;
  fail(concat("--columns must name ", meaning, ", but names ", chosen_.size()));
}

column_data table::read(column_request request) const {
  if (array_) return read_columns(*array_, name_, std::move(request));
  for (column_group& group : request.groups) {
    const bool starts_with_text = std::ranges::any_of(group.columns, [&](std::size_t column) {
      return column < first_row().size() && holds_numbers(column) &&
             !is_number(first_row()[column]) && !marks_missing_value(first_row()[column]);
    });
    if (starts_with_text && !has_header())
      group.advice = "if the first row names the columns, say so with --header";
  }
  return read_columns(layout_.rows, std::move(request));
}

/// A long run of neighbours is shown by its ends.
std::string table::listed(const column_list& columns) const {
  constexpr std::size_t longest_run = 8;
  std::string text;
  for (std::size_t first = 0, end = 0; first < columns.size(); first = end) {
    for (end = first + 1; end < columns.size() && columns[end] == columns[end - 1] + 1;) ++end;
    if (end - first > longest_run) {
      text += concat(' ', shown(columns[first]), " ... ", shown(columns[end - 1]));
      continue;
    }
    for (std::size_t at = first; at < end; ++at) text += ' ' + shown(columns[at]);
  }
  return text.erase(0, 1);
}

std::vector<column_use> table::uses(
    std::initializer_list<std::pair<std::string_view, column_list>> roles) const {
  std::vector<column_use> all;
  column_list unread(width());
  std::iota(unread.begin(), unread.end(), 0);
  for (const auto& [role, columns] : roles) {
    if (!columns.empty()) all.push_back({std::string(role), listed(columns)});
    unread = without(std::move(unread), columns);
  }
  if (!unread.empty()) all.push_back({"unread", listed(unread)});
  return all;
}

void table::fail(std::string_view problem) const {
  throw file_error(name_, layout_.top_line, problem);
}

column_list without(column_list columns, const column_list& removed) {
  column_list sorted = removed;
  std::ranges::sort(sorted);
  std::erase_if(columns,
                [&](std::size_t column) { return std::ranges::binary_search(sorted, column); });
  return columns;
}

}  // namespace viennacl::ext::io
