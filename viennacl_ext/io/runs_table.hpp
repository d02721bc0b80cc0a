#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/bayesopt/table.hpp"
#include "viennacl_ext/io/table_options.hpp"

/// The files of vx-ei suggest; docs/files.md has the rules. Their readers throw a file_error that
/// names the line and the cause; `name` is for that message.
namespace viennacl::ext::io {

struct finished_runs {
  bayesopt::table points, values;
  std::size_t incomplete_rows = 0;  ///< left out for a missing value
  std::vector<std::string> names;   ///< of the coordinates and the value, if there is a header
  std::vector<column_use> columns;
};

/// Each row is a point and then its value, as are the options' columns.
finished_runs parse_finished_runs(std::string_view bytes, const std::string& name,
                                  const table_options& options = {});

struct pending_runs {
  bayesopt::table points;
  std::vector<column_use> columns;
};

/// Points alone, of which there may be none. A header's names are matched with the finished runs'.
pending_runs parse_pending_runs(std::string_view bytes, const std::string& name,
                                const finished_runs& finished, const table_options& options = {});

}  // namespace viennacl::ext::io
