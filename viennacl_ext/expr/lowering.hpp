#pragma once

#include "viennacl_ext/codegen/graph.hpp"

/// The steps from a node to a graph that are the same for all operand types.
namespace viennacl::ext::expr {

using codegen::axis_map;
using codegen::dimension;
using codegen::dimension_set;
using codegen::element_type;
using codegen::graph;
using codegen::operand_list;
using codegen::value_id;

/// For a node that loops over some dimensions of its operands: binds their extents, and later
/// gives each an axis of its own in `along`.
void add_inner_extents(operand_list& operands, const codegen::shape& shape, dimension_set inner);
codegen::axis_set add_inner_axes(graph& values, axis_map& along, dimension_set inner);

value_id lower_mean(graph& values, value_id terms, value_id count, codegen::axis_set axes);
value_id lower_norm_2(graph& values, value_id terms, codegen::axis_set axes);
value_id lower_product(graph& values, value_id left, value_id right, codegen::axis_id inner);

}  // namespace viennacl::ext::expr
