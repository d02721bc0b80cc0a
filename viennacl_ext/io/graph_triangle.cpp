#include "viennacl_ext/io/graph_triangle.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "viennacl_ext/io/huge_pages.hpp"
#include "viennacl_ext/io/parallel.hpp"
#include "viennacl_ext/runtime/capacity.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

/// Deals the entries into bands of rows, each of which is then sorted within a core's cache.
template <class Weight>
class triangle_builder {
 public:
  triangle_builder(const graph_file& file, upper_triangle& result)
      : file_(file), result_(result), weights_(result.weights.emplace<std::vector<Weight>>()) {
    constexpr std::size_t band_entries = 1 << 15, most_bands = 1 << 10;
    const std::size_t wanted = std::min(file.source.size() / band_entries + 1, most_bands);
    row_bits_ = static_cast<int>(std::bit_width(file.vertices / wanted));
    bands_ = (file.vertices >> row_bits_) + 1;
  }

  void build() {
    deal_into_bands();
    resize_on_huge_pages(result_.first_edge, file_.vertices + 1);
    std::vector<std::size_t> kept(bands_);
    for_each_in_parallel(bands_, [&](std::size_t band) { kept[band] = sort_band(band); });

    std::size_t size = 0;
    for (std::size_t band = 0; band < bands_; size += kept[band++]) {
      if (size == band_starts_[band]) continue;
      std::copy_n(result_.destination.data() + band_starts_[band], kept[band],
                  result_.destination.data() + size);
      std::copy_n(weights_.data() + band_starts_[band], kept[band], weights_.data() + size);
    }
    result_.destination.resize(size);
    weights_.resize(size);
    std::exclusive_scan(result_.first_edge.begin(), result_.first_edge.end(),
                        result_.first_edge.begin(), 0);
  }

 private:
  struct neighbour {
    std::int32_t vertex;
    Weight weight;
  };

  /// Calls `use(band, entry, lower, upper)` for the edges in one of `parts` of the file.
  void for_edges(std::size_t part, std::size_t parts, auto use) const {
    const std::size_t entries = file_.source.size();
    for (std::size_t entry = entries * part / parts; entry < entries * (part + 1) / parts;
         ++entry) {
      const std::int32_t u = file_.source[entry], v = file_.destination[entry];
      const std::int32_t lower = u < v ? u : v;
      if (u != v) use(static_cast<std::size_t>(lower) >> row_bits_, entry, lower, u ^ v ^ lower);
    }
  }

  void deal_into_bands() {
    const std::size_t parts = parts_for(file_.source.size(), 1 << 16);
    std::vector<std::vector<std::size_t>> places(parts);
    for_each_in_parallel(parts, [&](std::size_t part) {
      std::vector<std::size_t>& counts = places[part] = std::vector<std::size_t>(bands_);
      for_edges(part, parts, [&](std::size_t band, auto... /*edge*/) { ++counts[band]; });
    });
    std::size_t size = 0;
    for (std::size_t band = 0; band < bands_; ++band) {
      band_starts_.push_back(size);
      for (std::vector<std::size_t>& own : places) size += std::exchange(own[band], size);
    }
    band_starts_.push_back(size);

    resize_on_huge_pages(rows_, size);
    resize_on_huge_pages(result_.destination, size);
    resize_on_huge_pages(weights_, size);
    const std::vector<Weight>& given = std::get<std::vector<Weight>>(file_.weights);
    for_each_in_parallel(parts, [&](std::size_t part) {
      for_edges(part, parts,
                [&](std::size_t band, std::size_t entry, std::int32_t lower, std::int32_t upper) {
                  const std::size_t place = places[part][band]++;
                  rows_[place] = lower;
                  result_.destination[place] = upper;
                  weights_[place] = given[entry];
                });
    });
  }

  /// Leaves each row's length in `first_edge`, and gives the entries that remain of the band.
  std::size_t sort_band(std::size_t band) {
    const std::size_t begin = band_starts_[band], end = band_starts_[band + 1];
    const std::size_t first_row = band << row_bits_;
    const std::span<std::int32_t> places =
        std::span(result_.first_edge)
            .subspan(first_row, std::min(std::size_t{1} << row_bits_, file_.vertices - first_row));
    const auto place_of = [&](std::size_t entry) -> std::int32_t& {
      return places[static_cast<std::size_t>(rows_[entry]) - first_row];
    };
    for (std::size_t entry = begin; entry < end; ++entry) ++place_of(entry);
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    std::vector<neighbour> by_row(end - begin);
    for (std::size_t entry = begin; entry < end; ++entry)
      by_row[static_cast<std::size_t>(place_of(entry)++)] = {result_.destination[entry],
                                                             weights_[entry]};

    std::size_t kept = begin;
    for (std::int32_t row_begin = 0; std::int32_t & place : places) {
      const std::span row(by_row.data() + std::exchange(row_begin, place), by_row.data() + place);
      place = static_cast<std::int32_t>(store_row(row, kept));
      kept += static_cast<std::size_t>(place);
    }
    return kept - begin;
  }

  /// Gives its length without the repeats.
  std::size_t store_row(std::span<neighbour> row, std::size_t start) {
    std::ranges::sort(row, {}, &neighbour::vertex);
    std::size_t place = start;
    for (const auto [vertex, weight] : row) {
      if (place > start && result_.destination[place - 1] == vertex) {
        weights_[place - 1] = std::min(weights_[place - 1], weight);
      } else {
        result_.destination[place] = vertex;
        weights_[place++] = weight;
      }
    }
    return place - start;
  }

  const graph_file& file_;
  upper_triangle& result_;
  std::vector<Weight>& weights_;
  int row_bits_ = 0;  ///< a band has 2 to this many rows
  std::size_t bands_ = 0;
  std::vector<std::size_t> band_starts_;
  std::vector<std::int32_t> rows_;  ///< of the entries, once they are dealt
};

}  // namespace

upper_triangle::upper_triangle(graph_file& file) {
  runtime::require_host_memory(
      runtime::concat("a graph of ", file.vertices, " vertices"),
      4 * static_cast<double>(file.vertices) + 32 * static_cast<double>(file.source.size()));
  std::visit([&]<class Weight>(
                 const std::vector<Weight>&) { triangle_builder<Weight>(file, *this).build(); },
             file.weights);
  file.source = std::vector<std::int32_t>();
  file.destination = std::vector<std::int32_t>();
  file.weights = std::vector<std::int64_t>();
}

}  // namespace viennacl::ext::io
