#pragma once

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/graph/adjacency.hpp"

namespace viennacl::ext::graphs {

/// A device that has no 64-bit atomics always takes the narrow ones.
enum class atomics { widest, narrow };

/// A mask of the entries that make the minimum spanning forest. It waits for the device every few
/// rounds, and throws an argument_error if an edge's weight is NaN.
bridge::temporary mark_forest(const entry_arrays& entries, atomics width = atomics::widest);

}  // namespace viennacl::ext::graphs
