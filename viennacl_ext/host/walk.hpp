#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "viennacl_ext/codegen/shape.hpp"

/// Where entries lie in host values, which go example by example and then row by row.
namespace viennacl::ext::host {

using strides = std::array<std::size_t, 3>;
using dimension_order = std::array<codegen::dimension, 3>;

/// 0 along absent dimensions, which repeats the entries.
strides strides_of(const codegen::shape& shape);

/// The offset of each entry of `shape`, with the last dimension of `order` running fastest.
std::vector<std::ptrdiff_t> walk(const codegen::shape& shape, const strides& steps,
                                 const dimension_order& order = codegen::all_dimensions);

/// The dimensions outside `last`, and then those in it.
dimension_order ending_with(codegen::dimension_set last);

}  // namespace viennacl::ext::host
