#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace viennacl::ext::io {

/// The numbers on each line, however many. An empty line gives an empty list, and a line that
/// starts with # none. Blanks, semicolons and commas separate; but where numbers are set apart
/// without commas, those are decimal marks. Throws a file_error that names the line; `name` is for
/// that.
std::vector<std::vector<double>> parse_number_lines(std::string_view text, const std::string& name);

}  // namespace viennacl::ext::io
