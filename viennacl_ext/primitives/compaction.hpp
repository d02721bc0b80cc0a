#pragma once

#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/primitives/list_storage.hpp"

namespace viennacl::ext {

/// How a list is filled. All give the same entries.
enum class compaction {
  ordered,         ///< ascending: count, scan, scatter
  fastest,         ///< in any order
  local_atomics,   ///< in any order: each work-group reserves a range
  global_atomics,  ///< in any order: each entry reserves its place
};

namespace primitives {

/// Gives an unshaped list room for all entries. Throws if its type cannot hold their positions, or
/// if it is in another context.
void prepare_for_positions(list_storage& positions, const bridge::domain& entries);

/// Runs `work`, whose last target is `bits`, a whole row-major mask, and lists the positions of
/// the set bits, counted row by row.
void run_and_compact(bridge::statement& work, const bridge::array& bits,
                     const list_storage& positions, compaction strategy);

}  // namespace primitives
}  // namespace viennacl::ext
