#include "viennacl_ext/asset/entry_tails.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {
namespace {

using codegen::tile_extents;
using codegen::tiling;
using codegen::z_axis;

/// A product's tiling decides the order of its sums, so this one is always that of a large product,
/// and its sums are never cut into parts.
constexpr codegen::skeleton steady_skeleton{
    .name = "product",
    .tile =
        [](const codegen::graph& values, const codegen::kernel_spec& spec,
           const tile_extents& extents, const device& target) {
          return codegen::product_skeleton.tile(values, spec, {1 << 20, 1 << 20, extents[z_axis]},
                                                target);
        },
    .spread =
        [](const tiling& form, const tile_extents& extents, const device& target) {
          codegen::grid tiles = codegen::spread_tiles(form, extents, target);
          tiles.parts = 1;
          tiles.z_span = tiles.z_size;
          return tiles;
        },
    .write = [](const auto& values, const auto& spec,
                const auto& form) { return codegen::product_skeleton.write(values, spec, form); },
    .arrange = [](const auto& values, auto terms,
                  auto& spec) { codegen::product_skeleton.arrange(values, terms, spec); },
    .fuses = false};

constexpr codegen::reduction steady_product = [] {
  codegen::reduction product = codegen::reductions::sum_of_products;
  product.skeleton = &steady_skeleton;
  return product;
}();

}  // namespace

codegen::value_id lower_steady_product(codegen::graph& values, codegen::value_id left,
                                       codegen::value_id right, codegen::axis_id inner) {
  return values.reduce(steady_product, sum_type(values[left].type, values[right].type), inner,
                       {left, right});
}

std::size_t states_for(double largest_overlap, std::size_t neurons) {
  constexpr double most_states = 4096;
  const double needed = std::fmin(std::ceil(largest_overlap), static_cast<double>(neurons));
  if (needed > most_states) {
    throw shape_error(runtime::concat("poisson_binomial_tail: overlaps may be up to ", most_states,
                                      ", but one is ", largest_overlap));
  }
  return std::bit_ceil(static_cast<std::size_t>(std::max(needed, 32.0)));
}

}  // namespace viennacl::ext::asset
