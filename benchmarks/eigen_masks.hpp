#pragma once

#include <cstdint>
#include <random>

#include "harness.hpp"

namespace bench {

/// Masks with p = 0.5 for the Eigen peers, as cheaply as Eigen can have them: one random bit per
/// entry, widened to floats eight at a time by a table, a row at a time so that it stays in cache.
class row_masks {
 public:
  /// `size` is a multiple of 64.
  explicit row_masks(Eigen::Index size) : mask_(size) {
    for (int byte = 0; byte < 256; ++byte) {
      for (int bit = 0; bit < 8; ++bit) table_(byte, bit) = static_cast<float>(byte >> bit & 1);
    }
  }

  const Eigen::RowVectorXf& next() {
    for (Eigen::Index first = 0; first < mask_.size(); first += 64) {
      const std::uint64_t bits = random_();
      for (Eigen::Index shift = 0; shift < 64; shift += 8) {
        mask_.segment<8>(first + shift) =
            table_.row(static_cast<Eigen::Index>(bits >> shift & 0xff));
      }
    }
    return mask_;
  }

 private:
  std::mt19937_64 random_;
  Eigen::Matrix<float, 256, 8, Eigen::RowMajor> table_;
  Eigen::RowVectorXf mask_;
};

}  // namespace bench
