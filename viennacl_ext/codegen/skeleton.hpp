#pragma once

#include <cstdint>
#include <span>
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

/// Lays a reduction's packets along the axis on which most of its terms' bytes are adjacent.
void arrange_by_terms(const graph& values, std::span<const value_id> terms, kernel_spec& spec);

/// The loops that a kernel's expressions are set in. A reduction or a statement names its
/// skeleton, so a field can bring its own. The kernel takes the parameters that kernel_source
/// declares.
struct skeleton {
  std::string_view name;
  tiling (*tile)(const graph&, const kernel_spec&, const tile_extents&, const device&);
  grid (*spread)(const tiling&, const tile_extents&, const device&);
  std::string (*write)(const graph&, const kernel_spec&, const tiling&);
  /// Chooses the terms' lanes, given an x along which the results are adjacent.
  void (*arrange)(const graph&, std::span<const value_id>, kernel_spec&) = arrange_by_terms;
  bool fuses = true;      ///< several reductions can share a kernel
  bool scatters = false;  ///< it visits single entries anywhere, so masks go bit by bit
};

extern const skeleton map_skeleton;
class kernel_source;
/// The map skeleton's program, with `ending` to run once a work-item has stored its results.
std::string write_map_with(kernel_source& source, const std::string& ending);

/// For a reduction of two factors, of which each varies along one of the kept axes.
extern const skeleton product_skeleton;

/// Makes enough work-groups to fill the device: by smaller tiles if it can, else by cutting z.
grid spread_tiles(const tiling& form, const tile_extents& extents, const device& target);

}  // namespace viennacl::ext::codegen
