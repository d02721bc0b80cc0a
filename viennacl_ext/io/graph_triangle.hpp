#pragma once

#include <cstdint>
#include <vector>

#include "viennacl_ext/io/graph_file.hpp"

namespace viennacl::ext::io {

/// Each of a file's edges once, in the row of its lower end, as CSR with ascending rows. Loops are
/// gone, and of repeats the lightest is left.
struct upper_triangle {
  /// Sorts on all cores, and takes the file's entries. Its ids and names stay.
  explicit upper_triangle(graph_file& file);

  std::vector<std::int32_t> first_edge, destination;
  decltype(graph_file::weights) weights;
};

}  // namespace viennacl::ext::io
