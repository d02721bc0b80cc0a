#include "viennacl_ext/asset/significance.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <optional>

#include "viennacl_ext/asset/entry_tails.hpp"
#include "viennacl_ext/asset/intersection.hpp"
#include "viennacl_ext/asset/joint_tail.hpp"
#include "viennacl_ext/asset/monte_carlo.hpp"
#include "viennacl_ext/asset/rates.hpp"
#include "viennacl_ext/asset/strip.hpp"
#include "viennacl_ext/primitives/compact.hpp"

namespace viennacl::ext::asset {
namespace {

/// A window's spikes and firing probabilities on the device.
template <class T>
class device_window {
 public:
  device_window(const problem& asked, const bin_grid& grid, const rate_rows& given)
      : fired(asked.neurons(), grid.bins()), grid_(grid) {
    if (asked.chosen.law == entry_law::monte_carlo) return;
    if (given.empty()) {
      kernel_width_ = asked.chosen.kernel_width;
      return;
    }
    std::vector<T> rates;
    for (const auto& row : given) rates.insert(rates.end(), row.begin(), row.end());
    const expr::array_leaf<codegen::element_type_of<T>(), codegen::matrix_dimensions> uploaded(
        bridge::upload_new(rates.data(), {codegen::shape::matrix(asked.neurons(), grid.bins())}));
    probabilities = firing_probabilities(uploaded, grid.bin_size());
  }

  void load(const firing_sets& spikes) {
    spikes.copy_to(fired);
    if (!kernel_width_) return;
    probabilities =
        firing_probabilities(estimated_rates<T>(fired, grid_, *kernel_width_), grid_.bin_size());
  }

  matrix<bool, column_major> fired;
  matrix<T> probabilities;

 private:
  const bin_grid& grid_;
  std::optional<double> kernel_width_;  ///< if the rates are estimated
};

/// The rows from `top` up to `bottom` are computed, so that the filter fits around those from
/// `begin` up to `end`.
struct strip {
  std::size_t top, begin, end, bottom;
  std::size_t columns;

  std::size_t rows() const { return bottom - top; }
};

/// Strips start on packet boundaries, so that they all run the same kernels.
constexpr std::size_t strip_alignment = codegen::widest_packet;

/// Nothing right of the diagonal can be kept.
bool is_lower_only(const problem& asked) { return asked.symmetric && !asked.chosen.keep_matrices; }

std::size_t strip_height(const problem& asked, const binned_trains& first, std::size_t tail_bytes) {
  const filter& shape = asked.chosen.filter;
  const auto kept = static_cast<double>(shape.n_largest);
  auto entry_operations = static_cast<double>(asked.neurons());
  if (asked.chosen.law == entry_law::poisson_binomial) {
    const std::size_t busiest = first.busiest();
    // Two steps for each neuron and state; two such bins share busiest^2 / neurons on average.
    entry_operations = 2 * (12 * entry_operations + static_cast<double>(busiest * busiest));
  }
  const double joint_operations =
      kept * (3 * static_cast<double>(shape.cells()) + kept * kept + 100);
  const std::size_t least = 2 * shape.length + strip_alignment;
  // I, Q, F, and a position and a bit for the mask.
  const std::size_t most = asked.rows_at_once(4 + 2 * tail_bytes + 5,
                                              std::max(entry_operations, joint_operations), least);
  // Eight strips cover little more than the lower triangle, but low ones would mostly overlap.
  return is_lower_only(asked) ? std::min(most, std::max(asked.rows() / 8, 8 * least)) : most;
}

template <class T>
class strip_worker {
 public:
  strip_worker(const problem& asked, const binned_trains& first)
      : asked_(asked),
        height_(strip_height(asked, first, sizeof(T))),
        first_(asked, asked.grid_i, asked.chosen.rates_i) {
    if (!asked.symmetric) other_.emplace(asked, asked.grid_j, asked.chosen.rates_j);
  }

  significant_entries run(const firing_sets& first, const firing_sets& second,
                          const matrix_places& places) {
    first_.load(first);
    if (other_) other_->load(second);
    if (asked_.chosen.law == entry_law::monte_carlo)
      reached_ = count_surrogates(asked_, first_.fired, second_window().fired);
    if (!memory_) memory_.emplace(height_, asked_.columns());
    auto& [overlap_memory, entry_memory, joint_memory, positions] = *memory_;
    // Unless F is read back, it matters only at the few entries whose Q could be kept.
    const double ceiling = asked_.chosen.keep_matrices ? HUGE_VAL : asked_.entry_level();
    significant_entries found;
    for (std::size_t begin = 0; begin < asked_.rows();) {
      const strip part = strip_from(begin);
      auto I = overlap_memory.corner(part.rows(), part.columns);
      auto Q = entry_memory.corner(part.rows(), part.columns);
      auto F = joint_memory.corner(part.rows(), part.columns);
      compute_entry_tails(part, I, Q);
      F = joint_tail(Q, asked_.chosen.filter, {asked_.symmetric, part.top, ceiling});
      positions = nonzero(own_rows(Q, part) < asked_.entry_level() &&
                          own_rows(F, part) < asked_.chosen.levels.joint);
      append_entries(positions, part, found.kept);
      if (asked_.chosen.keep_matrices) {
        const auto start = std::chrono::steady_clock::now();
        read_back(I, part, places.intersection);
        read_back(Q, part, places.entry_tails);
        read_back(F, part, places.joint_tails);
        found.read_back_seconds +=
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      }
      begin = part.end;
      asked_.report("rows", begin, asked_.rows());
    }
    return found;
  }

 private:
  struct working_memory {
    working_memory(std::size_t rows, std::size_t columns)
        : overlaps(rows, columns),
          entry_tails(rows, columns),
          joint_tails(rows, columns),
          positions(rows * columns) {}

    strip_memory<int> overlaps;
    strip_memory<T> entry_tails, joint_tails;
    list<std::uint32_t> positions;
  };

  const device_window<T>& second_window() const { return other_ ? *other_ : first_; }

  strip strip_from(std::size_t begin) const {
    const std::size_t length = asked_.chosen.filter.length;
    const std::size_t top = std::min(begin - std::min(begin, length / 2), asked_.rows() - length) /
                            strip_alignment * strip_alignment;
    const std::size_t bottom = std::min(top + height_, asked_.rows());
    const std::size_t end = bottom == asked_.rows() ? bottom : bottom - length + length / 2 + 1;
    return {top, begin, end, bottom, is_lower_only(asked_) ? bottom : asked_.columns()};
  }

  void compute_entry_tails(const strip& part, auto& I, auto& Q) const {
    const entry_law law = asked_.chosen.law;
    if (law == entry_law::monte_carlo) {
      bridge::array counts = I.array();
      bridge::upload(counts, &reached_[part.top * asked_.columns()], {asked_.columns()});
      const T observed = asked_.chosen.monte_carlo.plain_share ? 0 : 1;
      Q = (I + observed) / (static_cast<T>(asked_.surrogates()) + observed);
    }
    I = intersection(bins_of(first_.fired, part.top, part.bottom),
                     bins_of(second_window().fired, 0, part.columns));
    if (law != entry_law::monte_carlo) {
      const auto p = bins_of(first_.probabilities, part.top, part.bottom);
      const auto q = bins_of(second_window().probabilities, 0, part.columns);
      if (law == entry_law::poisson) {
        // Apart, since the tail would crowd the product's sums out of their registers.
        Q = unchecked_overlap(p, q);
        Q = poisson_tail(I, Q);
      } else {
        Q = poisson_binomial_tail(I, p, q);
      }
    }
    if (asked_.symmetric) ext::diag(Q, static_cast<std::ptrdiff_t>(part.top)) = 0.5;
  }

  static auto own_rows(const auto& values, const strip& part) {
    return ext::project(values, range(part.begin - part.top, part.end - part.top),
                        range(0, part.columns));
  }

  static void append_entries(const list<std::uint32_t>& positions, const strip& part,
                             std::vector<entry>& kept) {
    std::vector<std::uint32_t> found(positions.size());
    bridge::download(positions.storage().entries(found.size()), found.data(), {});
    for (const std::uint32_t position : found) {
      kept.push_back({static_cast<std::uint32_t>(part.begin + position / part.columns),
                      static_cast<std::uint32_t>(position % part.columns)});
    }
  }

  template <class Host>
  static void read_back(const auto& values, const strip& part, Host* matrix) {
    const auto own = own_rows(values, part);
    Host* place = matrix + part.begin * part.columns;
    if constexpr (decltype(own)::type == codegen::element_type_of<Host>()) {
      bridge::download(own.array(), place, {part.columns});
    } else {
      std::vector<T> narrow(own.shape().entries());
      bridge::download(own.array(), narrow.data(), {part.columns});
      std::ranges::copy(narrow, place);
    }
  }

  const problem& asked_;
  std::size_t height_;
  device_window<T> first_;
  std::optional<device_window<T>> other_;
  std::vector<std::uint32_t> reached_;
  std::optional<working_memory> memory_;  ///< taken once the Monte Carlo law has released its own
};

template <class T>
entry_test entry_test_in(const problem& asked, const binned_trains& first) {
  return std::bind_front(&strip_worker<T>::run, std::make_shared<strip_worker<T>>(asked, first));
}

}  // namespace

entry_test entry_test_for(const problem& asked, const binned_trains& first) {
  return asked.in_float ? entry_test_in<float>(asked, first) : entry_test_in<double>(asked, first);
}

}  // namespace viennacl::ext::asset
