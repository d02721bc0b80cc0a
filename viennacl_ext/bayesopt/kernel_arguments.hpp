#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "viennacl_ext/primitives/fixed_kernel.hpp"

/// The host's side of kernels/bayesopt/packets.cl.
namespace viennacl::ext::bayesopt {

constexpr std::size_t moment_count(std::size_t m) { return m + m * (m + 1) / 2; }
constexpr std::size_t sum_count(std::size_t m) { return 9 + moment_count(m); }
constexpr std::size_t bytes_of(codegen::element_type type) { return bits_of(type) / 8; }

/// For REAL_OF.
inline std::size_t bits_as(codegen::element_type type, double value) {
  return type == codegen::element_type::f64
             ? std::bit_cast<std::uint64_t>(value)
             : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

/// A view's layout_t, from the row `first` on.
inline auto rows_from(std::size_t first, const codegen::array_view& view) {
  return primitives::by_value{std::array<cl_ulong, 4>{
      view.offset + first * view.strides[codegen::row], view.strides[codegen::row],
      view.strides[codegen::column], view.capacity}};
}

}  // namespace viennacl::ext::bayesopt
