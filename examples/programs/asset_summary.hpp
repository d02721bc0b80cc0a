#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "asset_raster.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace examples {

/// Draws I, Q, F and the sequences above a raster. A pixel that covers several entries shows the
/// most significant.
class asset_summary {
  using result = viennacl::ext::asset::result;

 public:
  explicit asset_summary(const asset_outcome& outcome)
      : rows_(static_cast<Eigen::Index>(outcome.found.rows)),
        columns_(static_cast<Eigen::Index>(outcome.found.columns)) {
    const result& found = outcome.found;
    using viennacl::ext::runtime::concat;
    const int largest = std::max(found.intersection.maxCoeff(), 1);
    panel(0, "I: neurons that fire in both bins", found.intersection,
          [&](int count) { return shade(1.0 * count / largest); });
    scale(0, "0", concat(largest));
    tails_panel(1, "Q: tail of each entry (log scale)", found.entry_tails);
    tails_panel(2, "F: joint tail of its neighbours (log scale)", found.joint_tails);
    sequences_panel(3, outcome);
    rasters(outcome);
  }

  std::string png() const { return canvas_.png(); }

 private:
  static constexpr int side = 600, cell_width = side + 240, cell_height = side + 120;
  static constexpr int raster_height = 500;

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

  void sequences_panel(int place, const asset_outcome& outcome) {
    using viennacl::ext::runtime::concat;
    const std::size_t count = outcome.sequences.size();
    // Kept entries become 1, and the sequences follow.
    result::dense<int> ranks = outcome.found.mask().cast<int>();
    for (std::size_t at = 0; at < count; ++at) {
      for (const auto& event : outcome.sequences[at].events)
        ranks(event.bins.row, event.bins.column) = static_cast<int>(at) + 2;
    }
    panel(place,
          concat(count, count == 1 ? " sequence" : " sequences", " (grey: other kept entries)"),
          ranks, [](int rank) {
            if (rank < 2) return rank == 0 ? colour{255, 255, 255} : colour{160, 160, 160};
            return sequence_colours[static_cast<std::size_t>(rank - 2) % sequence_colours.size()];
          });
    for (std::size_t at = 0; at < std::min(count, sequence_colours.size()); ++at) {
      const int left = left_of(place) + side + 15;
      const int top = top_of(place) + 60 * static_cast<int>(at);
      const double p_value = outcome.sequences[at].p_value;
      canvas_.paint(left, top, 20, 20, sequence_colours[at]);
      canvas_.write(concat(outcome.sequences[at].cluster), left + 27, top + 3, 0);
      canvas_.write(p_value < 1 ? concat("p ", std::ceil(p_value * 1e4 - 1e-6) / 1e4) : "untested",
                    left, top + 27, 0);
    }
  }

  void rasters(const asset_outcome& outcome) {
    using entry = viennacl::ext::asset::entry;
    const int width = left_of(1) + side - left_of(0);
    const int top = top_of(4);
    canvas_.write("Spikes, with those of the sequences in colour", left_of(0) + width / 2, top - 30,
                  0.5);
    if (outcome.found.symmetric) {
      window_raster both(canvas_, {left_of(0), top, width, raster_height}, outcome, outcome.grid_i,
                         "time");
      both.mark(&entry::row);
      both.mark(&entry::column);
      return;
    }
    window_raster(canvas_, {left_of(0), top, side, raster_height}, outcome, outcome.grid_i,
                  "window i")
        .mark(&entry::row);
    window_raster(canvas_, {left_of(1), top, side, raster_height}, outcome, outcome.grid_j,
                  "window j")
        .mark(&entry::column);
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
    canvas_.frame({left, top, side, side});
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
    canvas_.frame({left, top, 20, side});
    canvas_.write(darkest, left + 27, top, 0);
    canvas_.write(lightest, left + 27, top + side - 14, 0);
  }

  Eigen::Index rows_, columns_;
  picture canvas_{2 * cell_width, 2 * cell_height + raster_height + 120};
};

}  // namespace examples
