#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/table_options.hpp"

namespace viennacl::ext::io {

/// Labellings of the same points, one after another.
struct ensemble_file {
  std::size_t labellings = 0, points = 0;
  std::vector<std::int64_t> labels{};
  std::vector<column_use> columns{};
};

/// Each row is a labelling. Throws a file_error that names the line and the cause.
ensemble_file parse_ensemble(std::string_view bytes, const std::string& name,
                             const table_options& options = {});

/// Throws a shape_error if one labelling alone puts more pairs together than a graph can hold,
/// which the device would find only after counting them all.
void require_pairs_fit(const ensemble_file& ensemble);

}  // namespace viennacl::ext::io
