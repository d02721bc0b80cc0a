#pragma once

#include <initializer_list>

#include "viennacl_ext/graph/kernels.hpp"

namespace viennacl::ext::graphs {

/// Matches kernels/graph/sort_keys.cl, which says what arcs are.
enum class sort_key { lower_end, upper_end, head, tail, low_word, high_word };

/// Whether `order` already holds the items, or is to be filled with 0, 1, 2, ...
enum class items { given, all };

/// Sorts entries or arcs, stably, by keys of which the last is the most significant.
void sort_items(const entry_arrays& entries, const bridge::array& order, items which,
                std::initializer_list<sort_key> keys);

}  // namespace viennacl::ext::graphs
