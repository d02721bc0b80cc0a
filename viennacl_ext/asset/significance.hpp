#pragma once

#include <vector>

#include "viennacl_ext/asset/problem.hpp"

namespace viennacl::ext::asset {

/// Host memory for I, Q and F, row by row; null unless the matrices are kept.
struct matrix_places {
  int* intersection = nullptr;
  double* entry_tails = nullptr;
  double* joint_tails = nullptr;
};

/// Computes the matrices strip by strip, and lists the entries that the mask keeps.
std::vector<entry> significant_entries(const problem& asked, const binned_trains& first,
                                       const binned_trains& second, const matrix_places& places);

}  // namespace viennacl::ext::asset
