#include "viennacl_ext/primitives/listed_loops.hpp"

#include <algorithm>

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"

namespace viennacl::ext::primitives {
namespace {

using namespace codegen;

tiling tile_listed(const graph& /*values*/, const kernel_spec& /*spec*/,
                   const tile_extents& /*extents*/, const device& target) {
  return {.axes = {axis_tiling{.items = group_size_for(target)}}};
}

/// The host does not know the list's length, so the groups share whatever it is.
grid spread_listed(const tiling& form, const tile_extents& extents, const device& target) {
  const std::size_t per_group = form.group_size() == 1 ? 32768 : 4 * form.group_size();
  return {.x_size = extents[x_axis],
          .tiles = static_cast<std::uint32_t>(
              std::min(divide_up(extents[x_axis], per_group), 8 * target.compute_units))};
}

std::string write_listed(const graph& values, const kernel_spec& spec, const tiling& form) {
  kernel_source source(values, spec, form);
  body_writer results(source, phase::results, x_axis, 1);
  results.store_results({point{}});
  const auto list = static_cast<slot_id>(values.statement().first_attached());
  return source.program(fill_in(embedded_kernel("primitives/listed.cl"),
                                {{"parameters", source.parameters()},
                                 {"prologue", source.prologue()},
                                 {"list", kernel_source::array_name(list)},
                                 {"count", kernel_source::array_name(list + 1)},
                                 {"results", results.text()}}));
}

constexpr skeleton listed{.name = "at",
                          .tile = tile_listed,
                          .spread = spread_listed,
                          .write = write_listed,
                          .scatters = true};

/// Two work-items at one position would each read what the other may have written.
void record_repeats(const list_storage& positions, std::size_t size) {
  const launcher launch(bridge::queue_of(*positions.buffer().context));
  const std::size_t bytes = divide_up(size, word_bits) * sizeof(cl_uint);
  const auto seen = launch.queue().borrow(bytes);
  launch.queue().zero(seen.get(), bytes);
  launch({"primitives/find_repeats", 0, positions.type()}, launch.queue().device().compute_units,
         positions.buffer().view.buffer, positions.count().view, size, seen.get(), faults{});
}

}  // namespace

void run_at(bridge::statement& work, const list_storage& positions) {
  const bridge::array count = positions.count();
  if (const std::size_t size = work.shape().entries(); positions.may_repeat && size > 0) {
    runtime::in_groups_that_fit([&] { record_repeats(positions, size); });
  }
  work.run(listed, {&positions.buffer(), &count});
}

}  // namespace viennacl::ext::primitives
