#pragma once

#include <cstdint>
#include <vector>

#include "viennacl_ext/asset/problem.hpp"

namespace viennacl::ext::asset {

/// For each entry, row by row, the number of surrogates whose overlap reaches that of the masks.
std::vector<std::uint32_t> count_surrogates(const problem& asked,
                                            const matrix<bool, column_major>& first,
                                            const matrix<bool, column_major>& second);

}  // namespace viennacl::ext::asset
