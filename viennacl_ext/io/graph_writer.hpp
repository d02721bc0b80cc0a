#pragma once

#include <span>
#include <string>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/io/output_files.hpp"

namespace viennacl::ext::io {

/// A canonical graph as a symmetric matrix, and any other entry by entry as a general one.
/// Comments give the vertices' `names`, if they have any. It reads the graph back at once.
file_contents matrix_market_file(const graphs::adjacency& graph,
                                 std::span<const std::string> names = {});

}  // namespace viennacl::ext::io
