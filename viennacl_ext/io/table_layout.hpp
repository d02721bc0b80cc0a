#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/columns.hpp"
#include "viennacl_ext/io/table_options.hpp"

/// Telling a table's titles, its header and its rows apart; docs/files.md has the rules.
namespace viennacl::ext::io {

/// What a reader can tell of the tables that it takes.
struct table_hints {
  /// Whether a column's name means something to it. That tells a header from prose.
  std::function<bool(std::string_view)> knows = [](std::string_view) { return false; };
  bool rows_may_lack_numbers = false;
};

struct table_layout {
  text_rows rows;
  std::vector<std::string> names{};  ///< one for each column, or none
  bool header_is_comment = false;
  std::size_t top_line = 0;  ///< of the header, or else the first row
  std::vector<std::string_view> first_row{};
  std::vector<bool> holds_numbers{};  ///< in most of the first rows, for each column
};

/// Throws a file_error if the first row could be a header or data.
table_layout find_layout(const row_scanner& text, header_row header, const table_hints& hints);

/// Whether these are 0, 1, 2, ... or 1, 2, 3, ..., as data frames name their columns.
bool count_up(std::span<const std::string_view> cells);

}  // namespace viennacl::ext::io
