#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace viennacl::ext::asset {

/// A bin of window i and a bin of window j.
struct entry {
  std::uint32_t row = 0, column = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison with 0.
  friend auto operator<=>(const entry&, const entry&) = default;
};

/// DBSCAN, with distances that are stretched across the diagonal.
struct clustering {
  double max_distance = 0;        ///< in bins, between neighbours
  std::size_t min_neighbors = 0;  ///< of a core entry, itself included
  double stretch = 0;             ///< 1 or more

  /// Throws an argument_error if one of them is out of range.
  void check() const;
};

inline constexpr int unclustered = -1;

/// The cluster of each entry, from 1, or `unclustered`. The entries ascend, row by row. Time and
/// memory are linear in their number; this runs on the host.
std::vector<int> cluster_labels(std::span<const entry> kept, const clustering& rule);

/// The highest label, or 0.
std::size_t cluster_count(std::span<const int> labels);
/// Throws a shape_error unless there is a label for each entry.
void require_labels(std::span<const entry> kept, std::span<const int> labels);

}  // namespace viennacl::ext::asset
