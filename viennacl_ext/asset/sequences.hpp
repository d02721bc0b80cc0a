#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "viennacl_ext/asset/binning.hpp"
#include "viennacl_ext/asset/clusters.hpp"

namespace viennacl::ext::asset {

/// The neurons, ascending, that fire together in both of an entry's bins.
struct synchronous_event {
  entry bins;
  std::vector<std::uint32_t> neurons;

  friend bool operator==(const synchronous_event&, const synchronous_event&) = default;
};

struct sequence {
  int cluster = 0;
  std::vector<synchronous_event> events;  ///< row by row

  friend bool operator==(const sequence&, const sequence&) = default;
};

/// A sequence for each cluster. If `first` and `second` are one object, which is the symmetric
/// case, clusters that touch the main diagonal are left out.
std::vector<sequence> sequences_of(std::span<const entry> kept, std::span<const int> labels,
                                   const binned_trains& first, const binned_trains& second);

}  // namespace viennacl::ext::asset
