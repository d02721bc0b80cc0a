#pragma once

#include <span>
#include <vector>

#include "viennacl_ext/codegen/plan.hpp"

namespace viennacl::ext::codegen {

/// The axis among `candidates` along which most of the bytes behind `roots` are adjacent.
axis_id best_lane_axis(const graph& values, std::span<const value_id> roots, axis_set candidates);

/// Describes the kernel for stores that the planner found to fit in one.
kernel_spec lay_out_kernel(const graph& values, std::vector<store> stores);

}  // namespace viennacl::ext::codegen
