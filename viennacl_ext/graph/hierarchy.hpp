#pragma once

#include "viennacl_ext/graph/cut.hpp"
#include "viennacl_ext/graph/forest_storage.hpp"
#include "viennacl_ext/graph/labelling.hpp"

namespace viennacl::ext::graphs {

/// A sorted forest on the device, from which any cut follows. The arrays are never written again.
struct hierarchy {
  bridge::context_pointer context() const { return positions.buffer().context; }

  std::size_t vertices = 0, edges = 0;
  primitives::list_storage positions{codegen::element_type::i32};
  forest_edges forest{};
  disconnect_weight disconnect{};
  long double end = 0;  ///< of the whole forest's life
};

/// Without a disconnect weight, a cut by lifetime needs the largest edge weight. That may take a
/// sort of all entries, so it is only found if `for_lifetimes`.
hierarchy hierarchy_of(const entry_arrays& entries, disconnect_weight disconnect,
                       bool for_lifetimes);

void label_clusters(const hierarchy& tree, const cut& wanted, const label_arrays& target);

}  // namespace viennacl::ext::graphs
