#pragma once

#include <span>
#include <string>

#include "support/catch.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/table_options.hpp"

namespace io = viennacl::ext::io;
using viennacl::ext::runtime::concat;

inline std::string spelled_out(std::span<const io::column_use> uses) {
  std::string text;
  for (const auto& [role, columns] : uses)
    text += concat(text.empty() ? "" : ", ", role, ' ', columns);
  return text;
}
