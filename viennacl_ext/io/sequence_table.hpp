#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "viennacl_ext/asset/sequences.hpp"

namespace viennacl::ext::io {

struct time_unit {
  /// A time as a person would write it: without the rounding errors of its way from the bins.
  std::string text_of(double seconds, double bin_size) const;

  std::string name = "s";
  double per_second = 1;
};

/// CSV with a header, and a row for each event: its sequence, the p-value, the times at which its
/// bins in the two windows start, and the ids of its neurons between spaces.
std::string sequence_table(std::span<const asset::candidate> sequences,
                           const asset::bin_grid& first, const asset::bin_grid& second,
                           std::span<const std::int64_t> ids, const time_unit& unit = {});

}  // namespace viennacl::ext::io
