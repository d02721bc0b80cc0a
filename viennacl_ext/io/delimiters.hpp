#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/row_scanner.hpp"

/// Finding out what separates a file's cells.
namespace viennacl::ext::io {

/// A scanner for rows of one length, between tabs, semicolons, bars, commas or blanks.
row_scanner scan_table(std::string_view bytes, std::string_view name,
                       const std::optional<std::string>& given_delimiters = std::nullopt);

/// A scanner for numbers in rows of any length. Blanks, semicolons and bars separate them, and so
/// do commas unless those are decimal marks. Throws a file_error if they could be either.
row_scanner scan_ragged_rows(std::string_view bytes, std::string_view name);

/// One of a table's first rows, from which its layout is worked out.
struct sampled_row {
  std::vector<std::string_view> cells;
  std::size_t used = 0;     ///< the cells up to the last that is not empty
  std::size_t numbers = 0;  ///< among the cells
  std::string_view text;
  std::size_t line = 0;
};

/// It ends early at a row that cannot be split.
std::vector<sampled_row> sample_rows(row_scanner rows);

}  // namespace viennacl::ext::io
