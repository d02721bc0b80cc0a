#include "viennacl_ext/io/labelled_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/numbering.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/table.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

bool names_a_label(std::string_view name) { return is_one_of(name, {"label", "labels"}); }

bool may_name_a_label(std::string_view name) {
  return has_word(name, {"label", "labels"}) ||
         is_one_of(name, {"class", "target", "category", "species", "outcome", "diagnosis"});
}

/// Labels that are numbers compare by value, so that 1 and 1.0 are one class. One whose mark could
/// be a thousands separator compares as text.
std::string class_key(const std::string& label, bool between_semicolons) {
  if (label.find_first_of(between_semicolons ? ".," : ",") != std::string::npos &&
      could_be_grouped(label)) {
    return label + '\0';  // No other key has this character.
  }
  const std::optional<double> value = number_in(label);
  return value && std::abs(*value) < 0x1p53 ? concat(*value + 0.0) : label;
}

/// As years and wavelengths do.
bool are_rising_integers(std::span<const std::string_view> cells) {
  std::int64_t last = -1;
  return cells.size() > 1 && std::ranges::all_of(cells, [&](std::string_view cell) {
           const std::int64_t value = number_from<std::int64_t>(cell).value_or(-1);
           return std::exchange(last, value) < value;
         });
}

/// A first row with numbers in it may still be a header, if no other row has its label.
header_row header_by_last_cell(std::string_view bytes, const std::string& name,
                               const table_options& options) {
  if (options.header != header_row::detect) return options.header;
  const table rows(bytes, name, {header_row::absent, {}, options.delimiters});
  if (rows.width() < 2 || rows.first_row().size() < rows.width()) return header_row::detect;
  const std::size_t last = rows.width() - 1;
  const std::string label = unescaped(rows.first_row()[last]);
  const auto features = rows.first_row().first(last).subspan(rows.first_row()[0].empty() ? 1 : 0);
  if (features.empty() || !std::ranges::all_of(features, is_number)) return header_row::detect;
  const bool is_numbered = count_up(features);
  const bool is_name = may_name_a_label(label) || (rows.holds_numbers(last) && !is_number(label));
  if (!is_numbered && !is_name && !are_rising_integers(features)) return header_row::detect;

  const column_data read = rows.read({{{cell_kind::word, {last}}}, true});
  const group_values& labels = read.groups[0];
  const auto spellings =
      std::ranges::count(labels.words, class_key(label, false),
                         [](const auto& word) { return class_key(word, false); });
  if (spellings != 1 || std::ranges::count(labels.codes, 0U) > 1) return header_row::detect;
  if (is_numbered) return header_row::present;
  constexpr std::size_t rows_for_each_class = 5;  // With fewer, a lone label is no surprise.
  if (!is_name && read.rows < rows_for_each_class * labels.words.size()) return header_row::detect;
  rows.fail("this could be data or a header; say which, with --header or --no-header");
}

/// The one that is named label, or else the last, unless the header makes another as likely.
std::size_t label_among(const table& file, const column_list& columns) {
  const auto named = [&](auto test) {
    return without(columns, without(columns, file.columns_named(test)));
  };
  const column_list certain = named(names_a_label);
  column_list likely = named(may_name_a_label);
  if (likely.empty() && named([](auto name) { return name == "x"; }).empty())
    likely = named([](auto name) { return name == "y"; });
  const std::size_t last = columns.back();
  const bool last_is_likely = !likely.empty() && likely.back() == last;
  if (certain.size() == 1 && (certain[0] == last || !last_is_likely)) return certain[0];
  if (likely.empty() || (last_is_likely && certain.empty())) return last;
  file.fail(concat("the label could be the column ", file.shown(likely[0]), " or the last one, ",
                   file.shown(last), "; say which, with --label"));
}

struct labelled_columns {
  column_list features;
  std::size_t label = 0;
};

labelled_columns choose_labelled_columns(const table& file, const labelled_table_options& options) {
  column_list columns = file.chosen();
  if (columns.empty()) {
    columns = without(file.data_columns(), file.columns_named(names_row_numbers));
    if (file.width() == 2) columns = {0, 1};  // The one feature, whatever its name.
  }
  columns = without(std::move(columns), file.find(options.ignored, "--ignore"));
  if (!columns.empty()) {
    const std::size_t label = options.label ? file.find({&*options.label, 1}, "--label")[0]
                              : file.chosen().empty() ? label_among(file, columns)
                                                      : columns.back();
    columns = without(std::move(columns), {label});
    if (!columns.empty()) return {columns, label};
  }
  file.fail("a row needs at least one number and then a label");
}

/// A row's number gives the label away in a file that is sorted by it.
void check_for_row_numbers(const table& file, const column_list& features,
                           const nn::dataset& data) {
  constexpr std::size_t least_rows = 10;
  if (features.size() < 2 || data.examples() < least_rows) return;
  for (std::size_t feature = 0; feature < features.size(); ++feature) {
    const std::string_view name = file.name_of(features[feature]);
    const bool is_named_id =
        has_word(name, {"id", "no", "nr", "row", "index"}) || is_one_of(name, {"number", "sample"});
    if (!is_named_id && !name.empty() && !is_number(name)) continue;
    const auto value = [&](std::size_t row) { return data.values[row * data.features + feature]; };
    std::size_t row = 1;
    while (row < data.examples() && value(row) == std::floor(value(row)) &&
           (is_named_id ? value(row) > value(row - 1) : value(row) == value(row - 1) + 1)) {
      ++row;
    }
    if (row < data.examples()) continue;
    file.fail(concat("the column ", file.shown(features[feature]),
                     " seems to number the rows; leave it out with --ignore, or choose it with "
                     "--columns"));
  }
}

/// Among numbers, NA is no class.
void check_for_missing_labels(const column_data& rows, const std::string& advice) {
  const group_values& labels = rows.groups[1];
  const auto missing = std::ranges::find_if(labels.words, marks_missing_value);
  if (missing == labels.words.end() || !std::ranges::all_of(labels.words, [](const auto& word) {
        return is_number(word) || marks_missing_value(word);
      })) {
    return;
  }
  rows.fail(labels.first_cell_with(*missing),
            concat("the label is ", shown_cell(*missing), "; ", advice));
}

/// "Cat" or "cat." among "cat" is more likely a slip than a class. Short codes such as Aa are not.
void check_for_respelt_labels(const column_data& rows) {
  const group_values& labels = rows.groups[1];
  std::map<std::string, std::string_view> spellings;
  for (const std::string& word : labels.words) {
    const std::string key = runtime::lower_case(word.substr(0, word.find_last_not_of('.') + 1));
    if (key.size() < 3 || is_number(word)) continue;
    if (const auto [first, is_new] = spellings.try_emplace(key, word); !is_new) {
      rows.fail(labels.first_cell_with(word),
                concat(shown_cell(word), " and ", shown_cell(first->second),
                       " could be one class or two; spell them alike or, to keep both, name their "
                       "column with --label"));
    }
  }
}

}  // namespace

labelled_table parse_labelled_table(std::string_view bytes, const std::string& name,
                                    const labelled_table_options& options) {
  table_options settled = options.table;
  settled.header = header_by_last_cell(bytes, name, options.table);
  const table file(bytes, name, settled, {[&](std::string_view column) {
                     return may_name_a_label(column) || names_row_numbers(column) ||
                            column == options.label ||
                            std::ranges::count(options.ignored, column) > 0;
                   }});
  if (file.width() == 0) throw file_error(name + " has no rows of data");
  const auto [features, label] = choose_labelled_columns(file, options);
  const std::string if_incomplete = "--skip-incomplete leaves such rows out";
  column_data rows =
      file.read({{{.kind = cell_kind::finite,
                   .columns = features,
                   .advice = "if the column is no feature, name it with --label or --ignore"},
                  {cell_kind::word, {label}}},
                 options.skips_incomplete,
                 if_incomplete + ", and --ignore a column"});
  if (rows.rows == 0) {
    throw file_error(name + (rows.incomplete_rows > 0 ? " has no complete rows"
                                                      : " has a header but no rows of data"));
  }
  check_for_missing_labels(rows, if_incomplete);
  if (!options.label) check_for_respelt_labels(rows);

  labelled_table result;
  numbering<std::string> classes;
  std::vector<std::size_t> class_of_word;
  for (const std::string& word : rows.groups[1].words) {
    class_of_word.push_back(classes.number_of(class_key(word, file.is_between(';'))));
    if (class_of_word.back() == result.class_names.size()) result.class_names.push_back(word);
  }
  result.data = {features.size(), result.class_names.size(), std::move(rows.groups[0].reals), {}};
  result.data.labels.reserve(rows.rows);
  result.lines.reserve(rows.rows);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    result.data.labels.push_back(class_of_word[rows.groups[1].codes[row]]);
    result.lines.push_back(rows.line_of(row));
  }
  if (file.chosen().empty()) check_for_row_numbers(file, features, result.data);
  result.incomplete_rows = rows.incomplete_rows;
  result.columns = file.uses({{"features", features}, {"label", {label}}});
  return result;
}

}  // namespace viennacl::ext::io
