#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace viennacl::ext::io {

/// Labellings of the same points, one after another.
struct ensemble_file {
  std::size_t labellings = 0, points = 0;
  std::vector<std::int64_t> labels{};
};

/// Each line is a labelling. Throws a file_error that names the line and the cause.
ensemble_file parse_ensemble(std::string_view text, const std::string& name);

}  // namespace viennacl::ext::io
