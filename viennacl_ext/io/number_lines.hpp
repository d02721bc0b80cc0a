#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/row_scanner.hpp"

namespace viennacl::ext::io {

/// The finite numbers on each line, however many, or in each row of a .npy matrix up to the NaNs
/// that pad it. An empty line gives an empty list, and a comment none. Throws a file_error that
/// names the line; `name` is for that.
std::vector<std::vector<double>> parse_number_lines(std::string_view bytes,
                                                    const std::string& name);

/// Appends a row's finite numbers, passing over its empty cells.
void append_numbers(const row_scanner& row, decimal_marks& marks, std::vector<double>& numbers);

}  // namespace viennacl::ext::io
