#pragma once

#include <cstddef>
#include <vector>

#include <Eigen/Core>

#include "viennacl_ext/asset/sequences.hpp"
#include "viennacl_ext/asset/significance.hpp"

namespace viennacl::ext::asset {

/// All that an analysis finds, but for its dense matrices.
struct findings {
  std::size_t rows = 0, columns = 0;  ///< the bins of windows i and j
  bool symmetric = false;
  bool in_float = false;
  std::vector<entry> kept;  ///< the mask's entries, row by row
  std::vector<int> labels;  ///< for each of those, its cluster from 1, or `unclustered`
  std::size_t clusters = 0;
  std::vector<candidate> candidates;  ///< one for each cluster, in their order
  std::vector<sequence> sequences;    ///< the candidates whose p-value is at most alpha
  std::size_t test_surrogates = 0;    ///< fewer than were asked for if the test stopped early
  double compute_seconds = 0;  ///< from binned trains to sequences, without reading matrices back

  /// A sequence with its score and p-value.
  const candidate& candidate_of(const sequence& found) const {
    return candidates.at(static_cast<std::size_t>(found.cluster - 1));
  }
};

findings find_sequences(const problem& asked, const matrix_places& places);

struct result : findings {
  template <class T>
  using dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  /// I, Q and F; empty unless the matrices are kept.
  dense<int> intersection;
  dense<double> entry_tails, joint_tails;

  /// 0 outside the mask, and the labels inside it.
  dense<int> cluster_matrix() const {
    dense<int> matrix =
        dense<int>::Zero(static_cast<Eigen::Index>(rows), static_cast<Eigen::Index>(columns));
    for (std::size_t at = 0; at < kept.size(); ++at)
      matrix(kept[at].row, kept[at].column) = labels[at];
    return matrix;
  }
  dense<bool> mask() const { return cluster_matrix().array() != 0; }
};

/// The whole analysis, on the current device.
inline result analyse(const spike_trains& trains, const options& chosen) {
  const problem asked(trains, chosen);
  result found;
  if (chosen.keep_matrices) {
    found.intersection.resize(static_cast<Eigen::Index>(asked.rows()),
                              static_cast<Eigen::Index>(asked.columns()));
    found.entry_tails.resizeLike(found.intersection);
    found.joint_tails.resizeLike(found.intersection);
  }
  static_cast<findings&>(found) = find_sequences(
      asked, {found.intersection.data(), found.entry_tails.data(), found.joint_tails.data()});
  return found;
}

}  // namespace viennacl::ext::asset
