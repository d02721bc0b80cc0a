#include "viennacl_ext/io/runs_table.hpp"

#include <algorithm>

#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/table.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

bool names_an_objective(std::string_view name) {
  return is_one_of(name, {"value", "objective", "loss", "cost", "score", "yield", "error", "result",
                          "accuracy", "response", "target", "fitness"});
}

column_list unnumbered_columns(const table& file) {
  return without(file.data_columns(), file.columns_named(names_row_numbers));
}

/// Under a header, columns of notes are left unread too.
column_list setting_and_value_columns(const table& file) {
  column_list columns = unnumbered_columns(file);
  std::erase_if(columns, [&](std::size_t column) {
    return file.has_header() && !file.first_row().empty() && !file.holds_numbers(column) &&
           !names_an_objective(file.name_of(column));
  });
  return columns;
}

bayesopt::table matrix_of(column_data& rows, std::size_t group, std::size_t columns) {
  bayesopt::table matrix;
  matrix.rows = rows.rows;
  matrix.columns = columns;
  matrix.entries = std::move(rows.groups[group].reals);
  return matrix;
}

column_list pending_columns(const table& file, const finished_runs& finished) {
  const std::size_t dimensions = finished.points.columns;
  const auto named_as = [&](std::size_t column) {
    if (finished.names.empty() || finished.names[column].empty()) return column_list();
    const std::string& wanted = finished.names[column];
    const column_list exact = file.columns_named([&](auto name) { return name == wanted; });
    return !exact.empty() ? exact : file.columns_named([&](std::string_view name) {
      return letters_of(name) == letters_of(wanted);
    });
  };
  for (const std::size_t value : named_as(dimensions)) {
    if (file.holds_numbers(value))
      file.fail(concat("pending runs have no ", file.shown(value), " yet, but these do"));
  }
  column_list by_place = unnumbered_columns(file);
  column_list by_name;
  bool is_in_place = by_place.size() == dimensions;
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    const column_list named = named_as(dimension);
    if (named.size() != 1) continue;
    by_name.push_back(named[0]);
    is_in_place = is_in_place && named[0] == by_place[dimension];
  }
  if (by_name.size() == dimensions) return by_name;
  if (is_in_place) return by_place;
  file.fail(concat("the pending points need ", dimensions,
                   " columns in the order of the observations, or a header with their names"));
}

}  // namespace

finished_runs parse_finished_runs(std::string_view bytes, const std::string& name,
                                  const table_options& options) {
  const table file(bytes, name, options, {[](std::string_view column) {
                     return names_an_objective(column) || names_row_numbers(column);
                   }});
  if (file.width() == 0) throw file_error(name + " has no rows of data");
  column_list point = file.chosen().empty() ? setting_and_value_columns(file) : file.chosen();
  if (point.size() < 2) file.fail("a row needs a point and then a value");
  finished_runs runs;
  if (file.has_header()) {
    for (const std::size_t column : point) runs.names.emplace_back(file.name_of(column));
  }
  const std::size_t value = point.back();
  point.pop_back();
  if (const column_list named = file.columns_named(names_an_objective);
      file.chosen().empty() && !named.empty() && named.back() != value) {
    file.fail(concat("the value could be the column ", file.shown(named.back()),
                     " or the last one, ", file.shown(value),
                     "; list the point's columns and then the value's with --columns"));
  }

  const std::string advice = "--columns chooses the columns to read";
  column_data rows = file.read(
      {.groups = {{cell_kind::finite, point, {}, advice}, {cell_kind::finite, {value}, {}, advice}},
       .skips_incomplete = true});
  if (rows.rows == 0) {
    throw file_error(name + (rows.incomplete_rows > 0 ? " has no complete rows; " + advice
                                                      : " has no rows of data"));
  }
  runs.points = matrix_of(rows, 0, point.size());
  runs.values = matrix_of(rows, 1, 1);
  runs.incomplete_rows = rows.incomplete_rows;
  runs.columns = file.uses({{"point", point}, {"value", {value}}});
  return runs;
}

pending_runs parse_pending_runs(std::string_view bytes, const std::string& name,
                                const finished_runs& finished, const table_options& options) {
  const table file(bytes, name, {options.header, {}, options.delimiters},
                   {[&](auto column) { return std::ranges::count(finished.names, column) > 0; }});
  if (file.width() == 0) return {};
  const column_list point = pending_columns(file, finished);
  column_data rows = file.read({{{cell_kind::finite, point}}});
  return {matrix_of(rows, 0, point.size()), file.uses({{"pending", point}})};
}

}  // namespace viennacl::ext::io
