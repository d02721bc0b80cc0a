#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/nn/dataset.hpp"

namespace viennacl::ext::io {

enum class header_row { detect, present, absent };

/// A classification data set, with what ties it to its file.
struct labelled_table {
  nn::dataset data;
  std::vector<std::string> class_names;  ///< in order of first appearance
  std::vector<std::size_t> lines;        ///< of each example
};

/// Reads delimited text whose rows are numbers followed by a label. Throws a file_error that names
/// the line and the cause; `name` is for that message. docs/dropconnect.md has the rules.
labelled_table parse_labelled_table(std::string_view text, const std::string& name,
                                    header_row header = header_row::detect);

struct number_table {
  std::size_t rows = 0, columns = 0;
  std::vector<double> values;      ///< row by row
  std::vector<std::string> names;  ///< of the columns, if there is a header
};

/// Likewise for rows of numbers alone, of which there may be none.
number_table parse_number_table(std::string_view text, const std::string& name,
                                header_row header = header_row::detect);

}  // namespace viennacl::ext::io
