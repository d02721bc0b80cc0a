#pragma once

#include <functional>
#include <vector>

#include "viennacl_ext/asset/problem.hpp"

namespace viennacl::ext::asset {

/// Host memory for I, Q and F, row by row; null unless the matrices are kept.
struct matrix_places {
  int* intersection = nullptr;
  double* entry_tails = nullptr;
  double* joint_tails = nullptr;
};

struct significant_entries {
  std::vector<entry> kept;
  double read_back_seconds = 0;
};

/// Computes the matrices of two windows strip by strip, and lists the entries that the mask keeps.
/// It holds on to its device memory, so that it can be called for one surrogate after another.
using entry_test = std::function<significant_entries(
    const firing_sets& first, const firing_sets& second, const matrix_places& places)>;

/// The test refers to `asked`. The recording's first window sets the height of the strips.
entry_test entry_test_for(const problem& asked, const binned_trains& first);

}  // namespace viennacl::ext::asset
