#include "viennacl_ext/io/graph_edge_columns.hpp"

#include <algorithm>

#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/numbers.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

constexpr std::string_view choose_edge_advice =
    ", choose two vertices and any weight with --columns, as in --columns 1,2,3";

bool names_a_weight(std::string_view name) {
  return starts_with_word(
      name, {"weight", "weights", "w", "distance", "dist", "cost", "length", "value"});
}

bool names_an_end(std::string_view name) {
  return !names_a_weight(name) &&
         (starts_with_word(name, {"source", "target", "from", "to", "src", "dst", "destination",
                                  "origin", "node", "vertex"}) ||
          is_one_of(name, {"u", "v", "i", "j", "v1", "v2", "id1", "id2", "head", "tail"}));
}

/// Such a column of numbers may be no weight, though a time can be one.
bool names_no_weight(std::string_view name) {
  return names_row_numbers(name) || names_an_end(name) ||
         has_word(name, {"key", "id", "time", "timestamp", "ts", "unixts", "date", "year", "type",
                         "label"});
}

column_list ends_under_header(const table& file) {
  // R calls any columns V1, V2 and V3, and "source port" is no third end.
  if (column_list named = file.columns_named(names_an_end); named.size() == 2) return named;
  const column_list others = without(file.data_columns(), file.columns_named(names_a_weight));
  if (others.size() < 2 || names_row_numbers(file.name_of(others[0])) ||
      names_row_numbers(file.name_of(others[1])) ||
      (file.header_is_comment() && others[1] != file.data_columns()[1])) {
    file.fail(concat("the header does not tell which columns are the vertices. To settle it",
                     choose_edge_advice));
  }
  return {others[0], others[1]};
}

std::optional<std::size_t> weight_under_header(const table& file, const column_list& ends) {
  column_list candidates = without(file.data_columns(), ends);
  std::erase_if(candidates, [&](std::size_t column) {
    const std::string_view name = file.name_of(column);
    return names_row_numbers(name) || is_one_of(name, {"key"}) ||
           !(file.holds_numbers(column) || names_a_weight(name) || file.holds_dictionaries(column));
  });
  if (candidates.empty()) return std::nullopt;
  const auto those = [&](auto test) {
    column_list passed;
    std::ranges::copy_if(candidates, std::back_inserter(passed),
                         [&](std::size_t column) { return test(file.name_of(column)); });
    return passed;
  };
  const column_list exact = those([](auto name) { return is_one_of(name, {"weight", "w"}); });
  if (exact.size() == 1) return exact[0];
  if (const column_list named = those(names_a_weight); named.size() == 1) return named[0];
  if (candidates.size() == 1 && those(names_no_weight).empty()) return candidates[0];
  file.fail(concat("the header does not tell whether the column ", file.shown(candidates[0]),
                   " is the weight. To settle it", choose_edge_advice));
}

}  // namespace

bool names_an_edge_column(std::string_view name) {
  return names_an_end(name) || names_a_weight(name);
}

edge_columns choose_edge_columns(const table& file, bool is_konect) {
  file.require_chosen(2, 3, "two vertices and perhaps a weight");
  column_list columns = file.chosen();
  if (columns.empty() && !file.columns_named(std::not_fn(is_number)).empty()) {
    const column_list ends = ends_under_header(file);
    return {ends, weight_under_header(file, ends)};
  }
  if (columns.empty()) columns = file.data_columns();
  if (columns.size() < 2) file.fail("an edge needs two vertices");
  if (columns.size() > (is_konect ? 4 : 3)) {
    file.fail(concat("there are ", columns.size(),
                     " columns, and no header says what they are. A matrix of distances must be "
                     "saved as Matrix Market. For edges",
                     choose_edge_advice));
  }
  return {{columns[0], columns[1]}, columns.size() > 2 ? std::optional(columns[2]) : std::nullopt};
}

}  // namespace viennacl::ext::io
