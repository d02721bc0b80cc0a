#pragma once

#include <span>
#include <vector>

#include "viennacl_ext/codegen/plan.hpp"

namespace viennacl::ext::codegen {

/// Describes the kernel for stores that the planner found to fit in one.
kernel_spec lay_out_kernel(const graph& values, std::vector<store> stores);

/// Hands a kernel that stores targets to the skeleton that the statement names.
void use_own_loops(const signature& statement, kernel_spec& spec);

/// The masks behind `roots` that must be staged if their packets run along `lanes`.
void add_staged_masks(const graph& values, std::span<const value_id> roots, axis_id lanes,
                      std::vector<value_id>& staged);

}  // namespace viennacl::ext::codegen
