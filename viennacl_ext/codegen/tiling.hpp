#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "viennacl_ext/codegen/plan.hpp"
#include "viennacl_ext/runtime/device.hpp"

namespace viennacl::ext::codegen {

using tile_extents = std::array<std::size_t, 3>;  ///< by tile_axis; 1 where absent

/// One of the packets that a work-item holds at once: its offset, in entries, along x and y.
using point = std::array<std::size_t, 2>;

/// How a work-group covers its tile along one axis. All are powers of two.
struct axis_tiling {
  std::size_t width = 1;   ///< entries in a packet
  std::size_t unroll = 1;  ///< packets that a work-item holds at once; 1 along z
  std::size_t items = 1;   ///< work-items
  std::size_t steps = 1;   ///< times that they move on

  std::size_t stride() const { return width * unroll * items; }
  friend bool operator==(const axis_tiling&, const axis_tiling&) = default;
};

/// The constants that a kernel is compiled with.
struct tiling {
  std::array<axis_tiling, 3> axes{};
  std::size_t runs = 1;            ///< of z's steps in a tile; each ends by adding to the totals
  std::size_t z_loop_unroll = 1;   ///< steps along z whose loads should be in flight together
  std::size_t result_width = 1;    ///< of the packets in which a reduction's results are computed
  std::size_t prefetch_bytes = 0;  ///< how far ahead along a line; 0 for no prefetching
  bool streams = false;            ///< results are stored past the caches
  bool collects_bits = false;      ///< a mask's words are put together in the group's memory
  bool collects_lines = false;     ///< so are all targets' lines, as some are not aligned
  bool interleaves = false;        ///< work-items take turns along x, packet by packet
  bool splits_off_edges = false;   ///< steps that reach no edge have code of their own
  bool compensates = false;        ///< floating totals carry their rounding errors along
  bool blanks_padding = false;     ///< what lies past an edge is zeroed, not just ignored
  bool stages_factors = false;     ///< a product's factors go through panels, run by run
  bool stages_offsets = false;     ///< offset masks are shifted once, not for every packet

  axis_tiling& operator[](tile_axis axis) { return axes[axis]; }
  const axis_tiling& operator[](tile_axis axis) const { return axes[axis]; }

  /// Entries along x between a work-item's packets, and between neighbouring work-items.
  std::size_t packet_spacing() const {
    return axes[x_axis].width * (interleaves ? axes[x_axis].items : 1);
  }
  std::size_t item_spacing() const {
    return axes[x_axis].width * (interleaves ? 1 : axes[x_axis].unroll);
  }
  std::size_t run() const { return axes[z_axis].stride() * axes[z_axis].steps; }
  std::size_t tile(tile_axis axis) const {
    return axis == z_axis ? run() * runs : axes[axis].stride() * axes[axis].steps;
  }
  std::size_t places() const { return tile(x_axis) * tile(y_axis); }
  /// An odd pitch spreads single totals over the banks of local memory; packets stay aligned.
  std::size_t totals_pitch() const {
    return places() | (axes[z_axis].items > 1 && axes[x_axis].width == 1 ? 1U : 0U);
  }
  std::size_t group_size() const {
    return axes[x_axis].items * axes[y_axis].items * axes[z_axis].items;
  }

  friend bool operator==(const tiling&, const tiling&) = default;
};

std::vector<value_id> staged_term_masks(const kernel_spec& spec, const tiling& form);

/// The memory that a work-group has for totals, panels and staged masks.
std::size_t workspace_budget(const device& target);
std::size_t staged_mask_bytes(const graph& values, const kernel_spec& spec, const tiling& form);

/// The tuned tiling of the map and reduce skeletons for a kind of device, within its limits.
tiling choose_tiling(const graph& values, const kernel_spec& spec, const tile_extents& extents,
                     const device& target);

}  // namespace viennacl::ext::codegen
