#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/table_options.hpp"
#include "viennacl_ext/nn/dataset.hpp"

/// The file of vx-dropconnect; docs/files.md has the rules.
namespace viennacl::ext::io {

struct labelled_table_options {
  /// Its columns are the features and then, unless `label` names it, the label.
  table_options table{};
  std::optional<std::string> label{};
  std::vector<std::string> ignored{};
  bool skips_incomplete = false;
};

/// A classification data set, with what ties it to its file.
struct labelled_table {
  nn::dataset data;
  std::vector<std::string> class_names;  ///< in order of first appearance
  std::vector<std::size_t> lines;        ///< of each example
  std::size_t incomplete_rows = 0;
  std::vector<column_use> columns;
};

/// Throws a file_error that names the line and the cause; `name` is for that message.
labelled_table parse_labelled_table(std::string_view bytes, const std::string& name,
                                    const labelled_table_options& options = {});

}  // namespace viennacl::ext::io
