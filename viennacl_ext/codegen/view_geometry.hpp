#pragma once

#include "viennacl_ext/codegen/operands.hpp"

/// What follows from where a view's entries lie.
namespace viennacl::ext::codegen {

/// The entries on whose multiples the lines of an aligned array start.
constexpr std::size_t alignment_of(element_type type) {
  return type == element_type::mask ? block_bits : widest_packet;
}

/// See array_traits.
bool is_aligned(const array_view& view);
bool shares_words(const array_view& view);

bool repeats_entries(const array_view& view);

/// Whether two views may touch the same memory, if masks are accessed in units of `mask_bits`.
/// Views whose lines interleave at a common pitch, such as two columns, are told apart.
bool overlap(const array_view& a, const array_view& b, std::size_t mask_bits);

}  // namespace viennacl::ext::codegen
