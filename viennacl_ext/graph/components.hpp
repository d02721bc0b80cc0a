#pragma once

#include "viennacl_ext/graph/clustering.hpp"
#include "viennacl_ext/graph/graph.hpp"
#include "viennacl_ext/graph/on_host.hpp"

namespace viennacl::ext::graphs {

/// The connected components. Weights play no part, and nothing waits for the device.
template <class Weight>
cluster_labels components(const edge_set<Weight>& edges) {
  constexpr auto ignored = selected_entries::weights::ignored;
  const selection& chosen = edges.chosen();
  return {edges.vertices(),
          chosen.graph.context(),
          {"components",
           [chosen](const label_arrays& target) {
             label_components(selected_entries(chosen, ignored).get(), target);
           },
           [chosen] { return labels_on_host(on_host(chosen, ignored)); }}};
}

}  // namespace viennacl::ext::graphs
