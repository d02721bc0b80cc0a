#pragma once

#include "viennacl_ext/graph/selection.hpp"

namespace viennacl::ext::graphs {

/// What a pair of points weighs: the labellings that put it together, or the others.
enum class pair_weight { agreements, disagreements };

/// Throws a shape_error unless the matrix has a labelling in each of one or more rows, and fits.
void require_ensemble(const codegen::shape& labellings);

/// The pairs that some labelling puts together, above the diagonal, with i32 weights.
adjacency count_pairs(const erased_operand& labellings, bridge::context_pointer context,
                      pair_weight weight);

}  // namespace viennacl::ext::graphs
