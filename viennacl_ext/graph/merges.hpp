#pragma once

#include <cstdint>
#include <vector>

#include "viennacl_ext/graph/hierarchy.hpp"

namespace viennacl::ext::graphs {

/// A row of SciPy's linkage matrix. Vertices are the clusters 0 to n - 1, and row r makes n + r.
struct merge {
  std::int64_t a, b;  ///< a < b
  long double height;
  std::int64_t size;

  friend bool operator==(const merge&, const merge&) = default;
};

/// The forest's edges, and then each further component's merge with the first. Every row depends
/// on those before it, so the host numbers them.
std::vector<merge> merges_of(const hierarchy& tree);

}  // namespace viennacl::ext::graphs
