#pragma once

#include <cstdint>

#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/primitives/list_storage.hpp"

namespace viennacl::ext::graphs {

/// In which order a forest lists its edges.
enum class forest_order {
  sorted,       ///< by weight, then lower end, then upper end
  by_position,  ///< as they lie in the graph, which saves the sort
};

/// Each listed edge's ends and weight. The arrays are as long as the list's capacity.
struct forest_edges {
  bridge::array lower, upper, weight;
};

/// Lists the minimum spanning forest, in the given memory if that has the right size and place.
void list_forest(const entry_arrays& entries, forest_order order,
                 primitives::list_storage& positions, forest_edges& edges);

/// Adds up the weights on the host, in ascending order. Throws an argument_error if the total of
/// integers does not fit 64 bits.
long double total_of(const bridge::array& weights);

}  // namespace viennacl::ext::graphs
