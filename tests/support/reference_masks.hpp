#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <Eigen/Core>

#include "viennacl_ext/expr/random_key.hpp"

/// Random123's Philox4x32-10.
std::array<std::uint32_t, 4> reference_philox(std::array<std::uint32_t, 4> counter,
                                              std::uint64_t key);

/// The specified mask, from Random123's Philox and a full 32-bit comparison for every entry.
Eigen::MatrixX<bool> reference_mask(std::size_t rows, std::size_t columns, double keep,
                                    const viennacl::ext::random_key& key);

inline Eigen::VectorX<bool> reference_mask(std::size_t size, double keep,
                                           const viennacl::ext::random_key& key) {
  return reference_mask(1, size, keep, key).transpose();
}
