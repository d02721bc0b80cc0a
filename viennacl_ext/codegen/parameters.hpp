#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "viennacl_ext/codegen/skeleton.hpp"

/// What kernels are passed, and how much of it they can take.
namespace viennacl::ext::codegen {

/// What OpenCL promises. Holding every device to it also keeps kernels quick to build.
inline constexpr std::size_t guaranteed_parameter_bytes = 1024;

/// All of a kernel's parameters but its buffers, passed as one because each costs a call to the
/// driver: the grid, a layout for each array, then the arguments. Matches parameters_t.
class parameter_block {
 public:
  static constexpr std::size_t layout_words = 4;

  parameter_block(const grid& tiles, const graph& values, const kernel_spec& spec,
                  const operand_list& operands);

  std::span<const std::uint64_t> words() const { return {words_.data(), used_}; }

 private:
  std::array<std::uint64_t, guaranteed_parameter_bytes / sizeof(std::uint64_t)> words_;
  std::size_t used_;
};

inline constexpr std::size_t array_parameter_bytes =
    (1 + parameter_block::layout_words) * sizeof(std::uint64_t);

/// What computing `roots` needs.
std::size_t parameter_bytes(const graph& values, std::span<const value_id> roots);

/// Whether one kernel can take all that it needs to compute and store `roots`.
bool fits_one_kernel(const graph& values, std::span<const value_id> roots);

}  // namespace viennacl::ext::codegen
