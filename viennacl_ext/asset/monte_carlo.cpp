#include "viennacl_ext/asset/monte_carlo.hpp"

#include <algorithm>
#include <optional>

#include "viennacl_ext/asset/dithering.hpp"
#include "viennacl_ext/asset/intersection.hpp"
#include "viennacl_ext/asset/strip.hpp"

namespace viennacl::ext::asset {
namespace {

/// One window's surrogates, dithered or given, one at a time.
class surrogate_source {
 public:
  surrogate_source(const problem& asked, const bin_grid& grid, std::uint32_t axis)
      : sampling_(asked.chosen.monte_carlo),
        grid_(grid),
        axis_(axis),
        mask_(asked.neurons(), grid.bins()) {
    if (sampling_.given.empty())
      dithered_.emplace(asked.trains, grid, sampling_.dither.value_or(5 * grid.bin_size()));
  }

  const matrix<bool, column_major>& operator[](std::size_t surrogate) {
    if (dithered_) {
      dithered_->draw(mask_, sampling_.seed, static_cast<std::uint32_t>(surrogate), axis_);
    } else {
      binned_trains(sampling_.given[surrogate], grid_).copy_to(mask_);
    }
    return mask_;
  }

 private:
  const monte_carlo_options& sampling_;
  const bin_grid& grid_;
  std::uint32_t axis_;
  matrix<bool, column_major> mask_;
  std::optional<dithered_trains> dithered_;
};

}  // namespace

std::vector<std::uint32_t> count_surrogates(const problem& asked,
                                            const matrix<bool, column_major>& first,
                                            const matrix<bool, column_major>& second) {
  const process_group& group = asked.chosen.monte_carlo.processes;
  const std::size_t columns = asked.columns();
  const std::size_t height = asked.rows_at_once(2 * sizeof(std::uint32_t),
                                                4 + static_cast<double>(asked.neurons()) / 32, 1);
  strip_memory<int> seen_memory(height, columns);
  strip_memory<std::uint32_t> reached_memory(height, columns);
  surrogate_source along_rows(asked, asked.grid_i, 0);
  std::optional<surrogate_source> along_columns;
  if (!asked.symmetric) along_columns.emplace(asked, asked.grid_j, 1);

  std::vector<std::uint32_t> counts(asked.rows() * columns);
  const std::size_t strips = codegen::divide_up(asked.rows(), height);
  for (std::size_t strip = 0; strip < strips; ++strip) {
    const std::size_t top = strip * height;
    const std::size_t bottom = std::min(top + height, asked.rows());
    auto seen = seen_memory.corner(bottom - top, columns);
    auto reached = reached_memory.corner(bottom - top, columns);
    seen = intersection(bins_of(first, top, bottom), second);
    reached = 0U;
    for (std::size_t surrogate = group.rank, turn = 0; surrogate < asked.surrogates();
         surrogate += group.size) {
      const auto& x = along_rows[surrogate];
      reached += intersection(bins_of(x, top, bottom),
                              along_columns ? (*along_columns)[surrogate] : x) >= seen;
      // Waiting now and then keeps the queue short, and the progress true.
      if (++turn % 32 != 0) continue;
      finish();
      asked.report("surrogates", (strip * asked.surrogates() + surrogate) / strips,
                   asked.surrogates());
    }
    bridge::download(reached.array(), &counts[top * columns], {columns});
  }
  if (group.size > 1) group.add_up(counts);
  asked.report("surrogates", asked.surrogates(), asked.surrogates());
  return counts;
}

}  // namespace viennacl::ext::asset
