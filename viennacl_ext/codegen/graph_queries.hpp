#pragma once

#include <set>
#include <span>

#include "viennacl_ext/codegen/graph.hpp"

namespace viennacl::ext::codegen {

enum class at_reductions { stop, go_on };

/// `roots` and all that they are computed from.
std::set<value_id> reachable(const graph& values, std::span<const value_id> roots,
                             at_reductions rule);

axis_id last_axis(axis_set axes);

/// The axis among `candidates` along which most of the bytes behind `roots` are adjacent.
axis_id best_lane_axis(const graph& values, std::span<const value_id> roots, axis_set candidates);

}  // namespace viennacl::ext::codegen
