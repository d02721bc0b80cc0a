#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "viennacl_ext/io/table.hpp"

namespace viennacl::ext::io {

/// Where an edge list has what.
struct edge_columns {
  column_list ends;
  std::optional<std::size_t> weight{};
};

bool names_an_edge_column(std::string_view name);

/// By the options, else by the header, else by their places. Throws a file_error if that leaves a
/// doubt. KONECT's format explains a fourth column, as the time.
edge_columns choose_edge_columns(const table& file, bool is_konect);

}  // namespace viennacl::ext::io
