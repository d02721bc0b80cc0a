#pragma once

#include <array>
#include <vector>

#include "viennacl_ext/codegen/graph.hpp"

namespace viennacl::ext::codegen {

/// A kernel's own names for its axes: x and y are kept, z is reduced. Any may be absent.
enum tile_axis : std::uint8_t { x_axis, y_axis, z_axis };

/// Whether a store fills a mask's words at once, rather than numbers or scattered bits.
inline bool stores_words(const graph& values, value_id destination) {
  return values[destination].type == element_type::mask &&
         values.contiguous_axis(destination) != no_axis;
}

/// What one kernel computes. Its *terms* feed its reductions, inside the loop over z; its
/// *results* are what it stores, and may use the reductions' totals.
struct kernel_spec {
  const codegen::skeleton* skeleton = nullptr;
  std::array<axis_id, 3> axes{no_axis, no_axis, no_axis};
  tile_axis lanes = x_axis;  ///< the axis of the terms' packets; results always use x
  std::vector<store> stores;
  std::vector<value_id> reductions;  ///< those that locate an extreme come first
  /// Masks that are generated, or packed across the lanes, are first laid out tile by tile.
  std::vector<value_id> term_masks;
  std::vector<value_id> result_masks;
  /// The terms' other masks whose lines run along z and start inside a word. Staging may pay.
  std::vector<value_id> offset_masks;
  std::vector<slot_id> reads;
  std::vector<slot_id> writes;
  std::vector<slot_id> arrays;  ///< reads and writes, each once
  std::vector<value_id> arguments;
  std::size_t widest_bytes = 1;         ///< among the types that fill packets
  std::size_t widest_memory_bytes = 1;  ///< among those that are loaded or stored
  bool stores_bits = false;             ///< in whole words
  bool reads_numbers = false;
  bool transposes = false;  ///< some numbers are contiguous across the lanes
  bool records_faults = false;

  bool has(tile_axis axis) const { return axes[axis] != no_axis; }
  std::array<tile_axis, 3> axes_from_lanes() const {
    return lanes == z_axis ? std::array{z_axis, x_axis, y_axis}
                           : std::array{x_axis, y_axis, z_axis};
  }
  tile_axis name_of(axis_id axis) const {
    if (axis == axes[x_axis]) return x_axis;
    return axis == axes[y_axis] ? y_axis : z_axis;
  }
};

/// A statement as kernels to run in order.
struct plan {
  codegen::graph graph;
  std::vector<kernel_spec> kernels;
};

plan make_plan(const signature& statement);

}  // namespace viennacl::ext::codegen
