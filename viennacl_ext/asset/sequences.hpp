#pragma once

#include <cstddef>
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

/// A cluster, which counts as a sequence if chance seldom scores as much.
struct candidate : sequence {
  std::uint32_t score = 0;  ///< in neurons; see cluster_scores()
  double p_value = 1;       ///< for the recording as a whole; 1 if it was not tested

  friend bool operator==(const candidate&, const candidate&) = default;
};

/// The p-value of a score that `reached` of the surrogates reach too.
inline double p_value_among(std::size_t surrogates, std::size_t reached) {
  return static_cast<double>(1 + reached) / static_cast<double>(1 + surrogates);
}

/// A sequence for each cluster. If `first` and `second` are one object, which is the symmetric
/// case, clusters that touch the main diagonal are left out.
std::vector<sequence> sequences_of(std::span<const entry> kept, std::span<const int> labels,
                                   const binned_trains& first, const binned_trains& second);

}  // namespace viennacl::ext::asset
