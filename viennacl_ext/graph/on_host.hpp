#pragma once

#include <cstdint>
#include <vector>

#include "viennacl_ext/graph/hierarchy.hpp"
#include "viennacl_ext/graph/selection.hpp"

/// The textbook forms of the routines, which vx::compare checks the devices with.
namespace viennacl::ext::graphs {

struct host_edge {
  long double weight;
  std::int32_t lower, upper, position;
};

struct host_graph {
  std::size_t vertices = 0;
  codegen::element_type type = codegen::element_type::i32;
  std::vector<host_edge> edges{};  ///< without loops
};

host_graph on_host(const selection& chosen, selected_entries::weights use);
host_graph on_host(const hierarchy& tree);
/// The pairs that some labelling puts together, weighted by the labellings that do not.
host_graph disagreements_on_host(const erased_operand& labellings);

std::vector<std::int32_t> labels_on_host(const host_graph& graph);
/// By Kruskal's method, and so sorted.
host_graph forest_on_host(host_graph graph);
/// Cuts a sorted forest, which lasts up to the height `end`.
std::vector<std::int32_t> clusters_on_host(host_graph forest, const cut& wanted, long double end);
std::vector<std::int32_t> single_linkage_on_host(const host_graph& graph, const cut& wanted,
                                                 disconnect_weight disconnect);

}  // namespace viennacl::ext::graphs
