#pragma once

#include <cstddef>

#include "viennacl_ext/codegen/element_function.hpp"

/// The functions of kernels/asset/, specialised. Each is put together once and then looked up.
namespace viennacl::ext::asset {

enum class kernel_function {
  rate,
  checked,
  poisson_tail,
  poisson_binomial_tail,
  neighbour,
  joint_tail,
  row_joint_tail
};

/// What a function is specialised to; 0 where it does not apply.
struct specialisation {
  std::size_t length = 0, width = 0;  ///< of the filter
  std::size_t cells = 0, kept = 0;    ///< n and d
  std::size_t most = 0;               ///< the largest overlap

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison with 0.
  friend auto operator<=>(const specialisation&, const specialisation&) = default;
};

const codegen::element_function& specialised(kernel_function which,
                                             const specialisation& sizes = {});

}  // namespace viennacl::ext::asset
