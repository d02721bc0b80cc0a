#pragma once

#include <cstddef>
#include <cstdint>

#include "viennacl_ext/asset/binning.hpp"
#include "viennacl_ext/bridge/migration.hpp"

namespace viennacl::ext::asset {

/// Spikes on the current device, from which surrogates are drawn there.
class dithered_trains {
 public:
  /// Each spike moves by a uniform draw of less than `dither` seconds, either way.
  dithered_trains(const spike_trains& trains, const bin_grid& grid, double dither);

  /// Bins a surrogate into a mask like binned_trains::mask(). It depends on the three numbers
  /// alone, and not on the device or the order of the spikes.
  void draw(matrix<bool, column_major>& mask, std::uint64_t seed, std::uint32_t surrogate,
            std::uint32_t axis = 0) const;

  void migrate_with(migration& move) { move.add(positions_, neurons_); }

 private:
  codegen::shape shape_;
  std::size_t reach_, begin_, end_;  ///< in 2^-32 bins, like the positions
  bridge::array positions_, neurons_;
};

}  // namespace viennacl::ext::asset
