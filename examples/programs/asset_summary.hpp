#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "picture.hpp"
#include "viennacl_ext/asset/analysis.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace examples {

/// Draws I, Q, F and the clusters. A pixel that covers several entries shows the most significant.
class asset_summary {
  using result = viennacl::ext::asset::result;

 public:
  explicit asset_summary(const result& found)
      : rows_(static_cast<Eigen::Index>(found.rows)),
        columns_(static_cast<Eigen::Index>(found.columns)) {
    using viennacl::ext::runtime::concat;
    const int largest = std::max(found.intersection.maxCoeff(), 1);
    panel(0, "I: neurons that fire in both bins", found.intersection,
          [&](int count) { return shade(1.0 * count / largest); });
    scale(0, "0", concat(largest));
    tails_panel(1, "Q: tail of each entry (log scale)", found.entry_tails);
    tails_panel(2, "F: joint tail of its neighbours (log scale)", found.joint_tails);

    // Kept entries in no cluster become 1, and the clusters follow.
    const result::dense<int> labels =
        found.cluster_matrix().unaryExpr([](int label) { return label > 0 ? label + 1 : -label; });
    panel(3,
          concat(found.clusters, found.clusters == 1 ? " cluster" : " clusters",
                 " (grey: kept, but in none)"),
          labels, cluster_colour);
    for (int label = 1; label <= static_cast<int>(std::min(found.clusters, palette.size()));
         ++label) {
      canvas_.paint(left_of(3) + side + 15, top_of(3) + 30 * (label - 1), 20, 20,
                    cluster_colour(label + 1));
      canvas_.write(concat(label), left_of(3) + side + 42, top_of(3) + 30 * (label - 1) + 3, 0);
    }
  }

  std::string png() const { return canvas_.png(); }

 private:
  static constexpr int side = 600, cell_width = side + 240, cell_height = side + 120;
  static constexpr std::array<colour, 7> palette{{{200, 30, 30},
                                                  {20, 90, 200},
                                                  {0, 140, 70},
                                                  {230, 140, 0},
                                                  {140, 50, 170},
                                                  {0, 160, 170},
                                                  {110, 70, 30}}};

  static int left_of(int place) { return place % 2 * cell_width + 100; }
  static int top_of(int place) { return place / 2 * cell_height + 50; }

  /// From white through blue to nearly black, for a share from 0 to 1.
  static colour shade(double share) {
    const auto part = [share](double power, double darkest) {
      return static_cast<std::uint8_t>(
          darkest + (255 - darkest) * std::pow(1 - std::clamp(share, 0.0, 1.0), power));
    };
    return {part(2.2, 8), part(1.2, 20), part(0.6, 70)};
  }

  static colour cluster_colour(int rank) {
    if (rank < 2) return rank == 0 ? colour{255, 255, 255} : colour{160, 160, 160};
    return palette[static_cast<std::size_t>(rank - 2) % palette.size()];
  }

  void tails_panel(int place, const std::string& title, const result::dense<double>& tails) {
    const double smallest = (tails.array() > 0).select(tails, 1).minCoeff();
    const double decades = std::max(std::ceil(-std::log10(smallest)), 1.0);
    panel(place, title, -tails,
          [&](double negated) { return shade(-std::log10(-negated) / decades); });
    scale(place, "1", viennacl::ext::runtime::concat("1e-", decades));
  }

  template <class Values, class Colour>
  void panel(int place, const std::string& title, const Values& values, Colour colour_of) {
    using viennacl::ext::runtime::concat;
    const int left = left_of(place);
    const int top = top_of(place);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const Eigen::Index row = y * rows_ / side;
        const Eigen::Index column = x * columns_ / side;
        const auto covered =
            values.block(row, column, std::max<Eigen::Index>((y + 1) * rows_ / side - row, 1),
                         std::max<Eigen::Index>((x + 1) * columns_ / side - column, 1));
        canvas_.paint(left + x, top + y, 1, 1, colour_of(covered.maxCoeff()));
      }
    }
    frame(left, top, side);
    canvas_.write(title, left + side / 2, top - 30, 0.5);
    canvas_.write("0", left, top + side + 10, 0);
    canvas_.write(concat(columns_ - 1), left + side, top + side + 10, 1);
    canvas_.write("bin j", left + side / 2, top + side + 10, 0.5);
    canvas_.write("0", left - 10, top, 1);
    canvas_.write(concat(rows_ - 1), left - 10, top + side - 14, 1);
    canvas_.write("bin i", left - 10, top + side / 2, 1);
  }

  void scale(int place, const std::string& lightest, const std::string& darkest) {
    const int left = left_of(place) + side + 15;
    const int top = top_of(place);
    for (int y = 0; y < side; ++y) canvas_.paint(left, top + y, 20, 1, shade(1 - y / (side - 1.0)));
    frame(left, top, 20);
    canvas_.write(darkest, left + 27, top, 0);
    canvas_.write(lightest, left + 27, top + side - 14, 0);
  }

  void frame(int left, int top, int width) {
    for (const int y : {top - 1, top + side}) canvas_.darken(left - 1, y, width + 2, 1);
    for (const int x : {left - 1, left + width}) canvas_.darken(x, top, 1, side);
  }

  Eigen::Index rows_, columns_;
  picture canvas_{2 * cell_width, 2 * cell_height};
};

}  // namespace examples
