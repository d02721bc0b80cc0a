#include "viennacl_ext/codegen/skeleton.hpp"

#include <algorithm>
#include <limits>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

/// Entries below which a group of its own, or a second launch, costs more than it gains.
constexpr std::size_t least_group_work = std::size_t{1} << 15;
constexpr std::size_t least_split_work = std::size_t{1} << 21;
/// A GPU's group takes about 18 us over this many, which is three times the cost of a launch.
constexpr std::size_t longest_unsplit_gpu_line = std::size_t{1} << 17;
/// For each compute unit. Several rounds of groups end evenly however many run at once.
constexpr std::size_t split_groups = 16;

}  // namespace

grid spread_tiles(const tiling& form, const tile_extents& extents, const device& target) {
  const std::size_t x_size = extents[x_axis];
  const std::size_t y_size = extents[y_axis];
  const std::size_t z_size = extents[z_axis];
  const std::size_t wanted_groups = 4 * target.compute_units;
  std::size_t x_span = form.tile(x_axis);
  std::size_t y_span = form.tile(y_axis);
  const auto tiles = [&] { return divide_up(x_size, x_span) * divide_up(y_size, y_span); };
  while (tiles() < wanted_groups &&
         std::min(x_span, x_size) * std::min(y_span, y_size) * z_size > least_group_work) {
    if (x_span > std::max(form[x_axis].stride(), form.result_width)) {
      x_span /= 2;
    } else if (y_span > form[y_axis].stride()) {
      y_span /= 2;
    } else {
      break;
    }
  }

  const std::size_t work = x_size * y_size * z_size;
  const bool is_long = work >= least_split_work ||
                       (target.kind != device_kind::cpu && z_size > longest_unsplit_gpu_line);
  const bool splits = is_long && !form.stages_factors && tiles() < target.compute_units;
  std::size_t parts = splits ? divide_up(split_groups * target.compute_units, tiles()) : 1;
  const std::size_t z_span = round_up(divide_up(z_size, parts), form.tile(z_axis));
  parts = z_size == 0 ? 1 : divide_up(z_size, z_span);

  if (tiles() * parts > std::numeric_limits<std::int32_t>::max()) {
    throw shape_error(runtime::concat("assignment: ", x_size, " x ", y_size, " x ", z_size,
                                      " entries are too many for one launch"));
  }
  const auto narrow = [](std::size_t count) { return static_cast<std::uint32_t>(count); };
  return {x_size,
          y_size,
          z_size,
          z_span,
          narrow(x_span),
          narrow(y_span),
          narrow(divide_up(x_size, x_span)),
          narrow(tiles()),
          narrow(parts)};
}

}  // namespace viennacl::ext::codegen
