#pragma once

#include <optional>
#include <string>

#include "viennacl_ext/codegen/tiling.hpp"

/// The GPU's kernels for a float product under a generated mask of all three axes, as in each of
/// DropConnect's passes. See skeletons/masked_batch.cl.
namespace viennacl::ext::codegen {

/// Nothing if the kernel is of another kind, or too small to fill the device this way.
std::optional<tiling> masked_batch_tiling(const graph& values, const kernel_spec& spec,
                                          const tile_extents& extents, const device& target);

std::string write_masked_batch(const graph& values, const kernel_spec& spec, const tiling& form);

}  // namespace viennacl::ext::codegen
