#pragma once

#include <cstdint>
#include <string>

#include "viennacl_ext/codegen/tiling.hpp"

namespace viennacl::ext::codegen {

/// The kernel argument that says which tile and which part of z each work-group takes.
struct grid {
  std::uint64_t x_size = 1, y_size = 1, z_size = 1;
  std::uint64_t z_span = 1;
  std::uint32_t x_span = 1, y_span = 1;  ///< powers of two up to the tile's sides
  std::uint32_t x_tiles = 1, tiles = 1;
  std::uint32_t parts = 1;  ///< if more than 1, a second launch collects them
  std::uint32_t parts_to_collect = 0;
};

/// The loops that a kernel's expressions are set in. A reduction names its skeleton, so a field
/// can bring its own. The kernel takes the parameters that kernel_source declares.
struct skeleton {
  std::string_view name;
  tiling (*tile)(const graph&, const kernel_spec&, const tile_extents&, const device&);
  grid (*spread)(const tiling&, const tile_extents&, const device&);
  std::string (*write)(const graph&, const kernel_spec&, const tiling&);
};

extern const skeleton map_skeleton;

/// Makes enough work-groups to fill the device: by smaller tiles if it can, else by cutting z.
grid spread_tiles(const tiling& form, const tile_extents& extents, const device& target);

}  // namespace viennacl::ext::codegen
