#pragma once

#include <string_view>

namespace examples {

/// A file of examples/data/ that is compiled into the program.
std::string_view embedded_data(std::string_view path);

}  // namespace examples
