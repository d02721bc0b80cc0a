#pragma once

#include <optional>
#include <string>
#include <vector>

namespace viennacl::ext::io {

enum class header_row { detect, present, absent };

/// What settles a table that has several readings. Messages name these as the programs' options.
struct table_options {
  header_row header = header_row::detect;
  /// The columns to read, in the reader's order: names, or numbers from 1.
  std::vector<std::string> columns{};
  /// Each of these ends a cell, and a space stands for any blanks. By default one is found.
  std::optional<std::string> delimiters{};
};

/// What a reader took some of a table's columns for.
struct column_use {
  std::string role;
  std::string columns;  ///< their names, or numbers from 1
};

}  // namespace viennacl::ext::io
