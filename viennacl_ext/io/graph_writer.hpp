#pragma once

#include <string>

#include "viennacl_ext/graph/adjacency.hpp"

namespace viennacl::ext::io {

/// The shortest text that reads back as this weight: an integer's digits, or else a double's.
std::string weight_text(long double weight);

/// A canonical graph as a symmetric matrix, and any other entry by entry as a general one.
std::string matrix_market_text(const graphs::adjacency& graph);

}  // namespace viennacl::ext::io
