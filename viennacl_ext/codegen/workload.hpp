#pragma once

#include <algorithm>

#include "viennacl_ext/codegen/mask_stage.hpp"
#include "viennacl_ext/codegen/tiling.hpp"

namespace viennacl::ext::codegen {

/// What a tiling is chosen for. The numbers in the tiling_*.cpp files were tuned with vx-bench,
/// on PoCL with AVX-512 and on an NVIDIA H200.
struct workload {
  const graph& values;
  const kernel_spec& spec;
  const tile_extents& extents;
  const device& target;

  bool has_many(tile_axis axis) const { return spec.has(axis) && extents[axis] > 1; }

  bool has_results_per_unit(std::size_t least) const {
    return extents[x_axis] * extents[y_axis] >= least * target.compute_units;
  }

  /// The bits that staged masks deliver at once along `axis`, or 1. A shorter tile wastes some.
  std::size_t staged_bits(tile_axis axis) const {
    std::size_t bits = 1;
    for (const value_id mask : spec.has(z_axis) ? spec.term_masks : spec.result_masks) {
      if (values.contiguous_axis(mask) != spec.axes[axis]) continue;
      bits = std::max(bits, staging_unit(values[mask]));
    }
    return bits;
  }

  /// Gives an axis enough steps to cover `entries`, and whole units of its masks.
  void cover(tiling& form, tile_axis axis, std::size_t entries) const {
    if (spec.has(axis)) {
      form[axis].steps = divide_up(std::max(entries, staged_bits(axis)), form[axis].stride());
    }
  }

  bool is_number_matrix(slot_id slot) const {
    const array_traits& array = values.array(slot);
    return array.type != element_type::mask && array.dimensions == matrix_dimensions;
  }

  /// Whether a matrix of numbers must be moved entry by entry, as an offset view is.
  bool has_unaligned_matrix() const {
    return std::ranges::any_of(spec.arrays, [&](slot_id slot) {
      return is_number_matrix(slot) && !values.array(slot).aligned;
    });
  }

  bool stores_lines_of_numbers() const {
    return std::ranges::all_of(spec.stores, [&](const store& stored) {
      return values[stored.destination].type != element_type::mask &&
             values.contiguous_axis(stored.destination) == spec.axes[x_axis];
    });
  }

  /// Whether a target's lines fill sectors of memory in part, and that is worth the cure. Aligned
  /// ones do so only at their ends, whose cost hides behind long lines or the loads of a matrix.
  bool suffers_partial_sectors() const {
    constexpr std::size_t sector_bits = 256;  // Matches SECTOR_BYTES in skeletons/common.cl.
    const bool minds_ends = spec.has(y_axis) && extents[x_axis] < 1024 && mostly_writes();
    return std::ranges::any_of(spec.writes, [&](slot_id slot) {
      const array_traits& array = values.array(slot);
      return !array.aligned ||
             (minds_ends && extents[x_axis] * bits_of(array.type) % sector_bits != 0);
    });
  }

  /// Whether a large map reads no more than vectors and masks.
  bool mostly_writes() const {
    return !spec.stores_bits && has_results_per_unit(1 << 16) &&
           std::ranges::none_of(spec.reads, [&](slot_id slot) { return is_number_matrix(slot); });
  }

  /// Whether a large map spends its time on random numbers rather than on memory.
  bool only_generates() const {
    return spec.reads.empty() && spec.result_masks.empty() && !spec.transposes && mostly_writes() &&
           (generates_along(x_axis) || generates_along(y_axis));
  }

  /// Whether random numbers come in blocks along `axis`.
  bool generates_along(tile_axis axis) const {
    return spec.has(axis) && std::ranges::any_of(spec.arguments, [&](value_id id) {
             return values[id].kind == value_kind::random &&
                    values[id].along[column] == spec.axes[axis];
           });
  }

  bool reads_mask() const {
    return std::ranges::any_of(
        spec.reads, [&](slot_id slot) { return values.array(slot).type == element_type::mask; });
  }

  /// Whether a map's results are too large to stay in the cache, and are not there already.
  bool outgrows_cache() const {
    const std::size_t cache_bytes = std::max<std::size_t>(target.cache_bytes, 1 << 23);
    return !spec.stores_bits && std::ranges::all_of(spec.writes, [&](slot_id written) {
      const array_traits& array = values.array(written);
      return array.aligned && std::ranges::count(spec.reads, written) == 0 &&
             extents[x_axis] * extents[y_axis] * bits_of(array.type) / 8 > cache_bytes;
    });
  }
};

// Each completes a tiling whose packets have their width.

void tile_cpu_map(const workload& work, tiling& form);
void tile_cpu_reduction(const workload& work, tiling& form);

// The GPU form: neighbouring work-items load neighbouring packets, several at a time. Sizes fall
// into a few classes, so that few need a kernel of their own.

inline constexpr std::size_t gpu_group_size = 256;

void tile_gpu_map(const workload& work, tiling& form);
void tile_gpu_reduction(const workload& work, tiling& form);

}  // namespace viennacl::ext::codegen
