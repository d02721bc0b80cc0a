#pragma once

#include <cstddef>

#include <Eigen/Core>

#include "viennacl_ext/expr/random_key.hpp"

/// The specified mask, from Random123's Philox and a full 32-bit comparison for every entry.
Eigen::MatrixX<bool> reference_mask(std::size_t rows, std::size_t columns, double keep,
                                    const viennacl::ext::random_key& key);

inline Eigen::VectorX<bool> reference_mask(std::size_t size, double keep,
                                           const viennacl::ext::random_key& key) {
  return reference_mask(1, size, keep, key).transpose();
}
