#pragma once

#include "viennacl_ext/io/graph_scanner.hpp"

namespace viennacl::ext::io {

/// Moves to an edge list's first edge, past a row of column names; false if there is none. Columns
/// are taken by their places, so it throws a file_error if the header gives them another meaning.
bool find_first_edge(graph_scanner& lines);

}  // namespace viennacl::ext::io
