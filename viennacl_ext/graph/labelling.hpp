#pragma once

#include "viennacl_ext/graph/adjacency.hpp"

namespace viennacl::ext::graphs {

/// Where a clustering goes: an i32 for each vertex, without gaps, and optionally their count.
struct label_arrays {
  codegen::array_view labels;
  cl_mem count = nullptr;
};

/// Numbers the components by their smallest vertices. It does not wait for the device.
void label_components(const entry_arrays& entries, const label_arrays& target);

}  // namespace viennacl::ext::graphs
