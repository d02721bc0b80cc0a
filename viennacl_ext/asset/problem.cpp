#include "viennacl_ext/asset/problem.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "viennacl_ext/asset/host_forms.hpp"
#include "viennacl_ext/asset/rates.hpp"
#include "viennacl_ext/asset/sequences.hpp"
#include "viennacl_ext/runtime/capacity.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {
namespace {

using runtime::concat;

std::string described(const window& span) {
  return concat("from ", span.start, " to ", span.stop, " s");
}

/// Times that are at most so many seconds apart count as one.
double slack_of(const bin_grid& grid) { return grid.tolerance() * grid.bin_size(); }

bin_grid grid_over(const window& span, const options& chosen) {
  const bin_grid grid(span, chosen.bin_size, chosen.bin_tolerance);
  if (!(span.start >= chosen.recording.start - slack_of(grid) &&
        span.stop <= chosen.recording.stop + slack_of(grid))) {
    throw argument_error(concat("asset: the window ", described(span),
                                " is not inside the recording ", described(chosen.recording),
                                "; widen `recording`"));
  }
  return grid;
}

bool are_equal(const bin_grid& i, const bin_grid& j) {
  return i.bins() == j.bins() && std::abs(i.span().start - j.span().start) <= slack_of(i) &&
         std::abs(i.span().stop - j.span().stop) <= slack_of(i);
}

void check_windows(const problem& asked) {
  const window& i = asked.grid_i.span();
  const window& j = asked.grid_j.span();
  const double shared = std::min(i.stop, j.stop) - std::max(i.start, j.start);
  if (asked.symmetric || shared <= slack_of(asked.grid_i)) return;
  throw argument_error(concat("asset: the windows ", described(i), " and ", described(j),
                              " overlap; `window_i` and `window_j` must be equal or disjoint"));
}

void check_size(const problem& asked) {
  const auto rows = static_cast<double>(asked.rows());
  const auto columns = static_cast<double>(asked.columns());
  const auto require = [&](double needed, double there, std::string_view what) {
    if (needed <= there) return;
    throw shape_error(concat("asset: a ", asked.rows(), " x ", asked.columns(),
                             " matrix of bins of ", asked.chosen.bin_size,
                             " s cannot fit: it needs ", std::ceil(needed / 1e9), what,
                             ", and there are ", std::floor(there / 1e9), "; ", advice_on_size));
  };
  const bool counts_surrogates = asked.chosen.law == entry_law::monte_carlo;
  require(rows * columns * ((asked.chosen.keep_matrices ? 20 : 0) + (counts_surrogates ? 4 : 0)),
          runtime::host_memory_bytes(),
          asked.chosen.keep_matrices ? " GB of main memory with `keep_matrices`"
                                     : " GB of main memory");
  // Two windows' probabilities, and a temporary of each.
  const bool has_rates = !counts_surrogates || asked.is_tested();
  const double entry_bytes = !has_rates ? 0.5 : asked.in_float ? 8 : 16;
  require(
      static_cast<double>(codegen::round_up(asked.neurons(), 128)) * (rows + columns) * entry_bytes,
      static_cast<double>(asked.target.memory_bytes), " GB on the device");
  require(rows * columns, 0x1p40, " billion entries");
}

void check_levels(const problem& asked) {
  const double least = asked.in_float ? least_tail<float> : least_tail<double>;
  for (const double level : {asked.chosen.levels.entry, asked.chosen.levels.joint}) {
    if (!(level >= 0 && level <= 1)) {
      throw argument_error(
          concat("asset: thresholds and tail levels must be in [0, 1], but a level is ", level,
                 " and so its threshold ", 1 - level, "; check `levels`"));
    }
    if (level > 0 && level < least) {
      throw argument_error(concat("asset: ", asked.in_float ? "float" : "double",
                                  " cannot tell tails below ", least, " apart, but a level is ",
                                  level, "; loosen `levels`"));
    }
  }
}

/// Finding nothing would otherwise pass for a result.
void check_levels_are_reachable(const problem& asked) {
  const options& chosen = asked.chosen;
  if (chosen.levels.entry == 0 || chosen.levels.joint == 0) return;
  const bool has_floor = chosen.law == entry_law::monte_carlo && !chosen.monte_carlo.plain_share;
  const double least_entry = has_floor ? 1 / (1 + static_cast<double>(asked.surrogates())) : 0;
  const filter& shape = chosen.filter;
  const std::vector least_neighbours(shape.n_largest, std::max(least_entry, shape.min_p_value));
  const double least_joint =
      plain::row_joint_tails({1, shape.n_largest, least_neighbours}, shape.cells()).front();
  const auto rounded = [](double tail) {  // A level of 1 - 0.99999 should read 1e-05.
    std::array<char, 16> digits{};
    return std::string(
        digits.data(),
        std::to_chars(digits.begin(), digits.end(), tail, std::chars_format::general, 6).ptr);
  };
  const auto refuse = [&](bool for_surrogates, char tail, double least, double level) {
    throw argument_error(concat(
        "asset: no entry could be kept, since ", tail, " must be below ", rounded(level),
        " but is at least ", rounded(least),
        for_surrogates ? concat(" with ", asked.surrogates(),
                                " surrogates; raise `monte_carlo.surrogates`, or loosen `levels`")
                       : concat(" with a min_p_value of ", shape.min_p_value,
                                "; lower `min_p_value`, or loosen `levels`")));
  };
  if (asked.entry_level() <= least_entry) refuse(true, 'Q', least_entry, chosen.levels.entry);
  if (chosen.levels.joint <= least_joint)
    refuse(least_entry > shape.min_p_value, 'F', least_joint, chosen.levels.joint);
}

void check_rates(const problem& asked) {
  const options& chosen = asked.chosen;
  if (asked.symmetric && !chosen.rates_j.empty() && chosen.rates_j != chosen.rates_i) {
    throw argument_error(
        "asset: the windows are equal, so `rates_j` must be left out or equal `rates_i`");
  }
  const auto check = [&](const rate_rows& given, const bin_grid& grid) {
    if (given.empty()) {
      kernel_bins(grid, chosen.kernel_width);
    } else {
      require_rates(given, asked.neurons(), grid.bins());
    }
  };
  check(chosen.rates_i, asked.grid_i);
  if (!asked.symmetric) check(chosen.rates_j, asked.grid_j);
}

void check_test(const problem& asked) {
  const options& chosen = asked.chosen;
  if (!(chosen.alpha > 0 && chosen.alpha <= 1))
    throw argument_error(
        concat("asset: `alpha` must be above 0 and at most 1, not ", chosen.alpha));
  if (!asked.is_tested()) return;
  if (chosen.test_surrogates > std::numeric_limits<std::int32_t>::max()) {
    throw argument_error(
        concat("asset: `test_surrogates` must be below 2^31, not ", chosen.test_surrogates));
  }
  if (p_value_among(chosen.test_surrogates, 0) <= chosen.alpha) return;
  throw argument_error(concat("asset: among ", chosen.test_surrogates,
                              " surrogates no p-value can be as low as ", chosen.alpha,
                              "; raise `test_surrogates` to ", std::ceil(1 / chosen.alpha) - 1,
                              " or more, or raise `alpha`"));
}

void check_processes(const process_group& group) {
  if (group.rank < group.size && (group.size == 1 || group.add_up)) return;
  throw argument_error("asset: a group of processes needs a rank below its size, and add_up");
}

void check_surrogates(const problem& asked) {
  const monte_carlo_options& sampling = asked.chosen.monte_carlo;
  if (asked.surrogates() < 1 || asked.surrogates() > std::numeric_limits<std::int32_t>::max()) {
    throw argument_error(concat("asset: `monte_carlo.surrogates` must be from 1 to 2^31 - 1, not ",
                                asked.surrogates()));
  }
  for (const spike_trains& surrogate : sampling.given) {
    if (surrogate.size() == asked.neurons()) continue;
    throw shape_error(concat("asset: a surrogate has ", surrogate.size(),
                             " neurons, but the recording has ", asked.neurons()));
  }
}

/// Dithering moves a few spikes over the edges. Surrogates that are all but empty would make every
/// overlap significant.
void check_surrogate_times(const options& chosen) {
  std::size_t spikes = 0, outside = 0;
  for (const spike_trains& surrogate : chosen.monte_carlo.given) {
    for (const std::vector<double>& times : surrogate) {
      spikes += times.size();
      for (const double time : times)
        outside += time < chosen.recording.start || time > chosen.recording.stop ? 1U : 0U;
    }
  }
  if (4 * outside <= spikes) return;
  throw argument_error(concat("asset: ", outside, " of the surrogates' ", spikes,
                              " spikes are outside the recording ", described(chosen.recording),
                              "; are they in its unit?"));
}

}  // namespace

problem::problem(const spike_trains& recorded, const options& settings)
    : trains(recorded),
      chosen(settings),
      target(bridge::queue_of(bridge::context_or_current(nullptr)).device()),
      grid_i(grid_over(chosen.window_i.value_or(chosen.recording), chosen)),
      grid_j(grid_over(chosen.window_j.value_or(grid_i.span()), chosen)),
      symmetric(are_equal(grid_i, grid_j)),
      in_float(chosen.use_float || !target.has_fp64) {
  if (trains.empty()) throw argument_error("asset: there are no neurons");
  check_windows(*this);
  require_within(trains, chosen.recording, std::max(slack_of(grid_i), slack_of(grid_j)));
  check_size(*this);
  require_fit(chosen.filter, codegen::shape::matrix(rows(), columns()), {symmetric});
  if (in_float)
    require_accuracy(chosen.filter.cells(), chosen.filter.n_largest, codegen::element_type::f32);
  check_levels(*this);
  chosen.clustering.check();
  check_test(*this);
  check_processes(chosen.monte_carlo.processes);
  if (chosen.law == entry_law::monte_carlo) {
    check_surrogates(*this);
    check_surrogate_times(chosen);
  } else {
    check_rates(*this);
  }
  check_levels_are_reachable(*this);
}

double problem::entry_level() const {
  const double level = chosen.levels.entry;
  if (chosen.law != entry_law::monte_carlo || level == 0) return level;
  const auto draws = static_cast<double>(surrogates() + (chosen.monte_carlo.plain_share ? 0 : 1));
  // 1 - 0.99 is a little more than 0.01, but must not keep 1 in 100.
  const double least_dropped = std::max(std::ceil(level * draws - 1e-6), 1.0);
  return (least_dropped - 0.5) / draws;
}

std::size_t problem::surrogates() const {
  return chosen.monte_carlo.given.empty() ? chosen.monte_carlo.surrogates
                                          : chosen.monte_carlo.given.size();
}

std::size_t problem::rows_at_once(std::size_t entry_bytes, double operations,
                                  std::size_t least) const {
  const std::size_t pitch = codegen::round_up(columns(), 128);
  const std::size_t budget = chosen.working_memory.value_or(target.memory_bytes / 4);
  // Lists of a strip's entries count in 31 bits.
  const std::size_t fitting =
      std::min<std::size_t>(budget / entry_bytes, std::numeric_limits<std::int32_t>::max()) / pitch;
  least = std::min(least, rows());
  if (fitting < least) {
    throw shape_error(concat("asset: strips of a ", rows(), " x ", columns(), " matrix need ",
                             least * pitch * entry_bytes,
                             " bytes of working memory, and there are ", budget,
                             "; raise `working_memory`"));
  }
  // A display's watchdog ends long launches. Consumer GPUs have two lanes for double in a unit.
  constexpr double launch_seconds = 0.1;
  const double lanes = target.kind == device_kind::cpu || in_float ? 8 : 2;
  const double per_second =
      lanes * 1e6 *
      static_cast<double>(target.compute_units * std::max<std::size_t>(target.clock_mhz, 500));
  const auto prompt = static_cast<std::size_t>(launch_seconds * per_second /
                                               (operations * static_cast<double>(columns())));
  return std::min({fitting, std::max(prompt, 4 * least), rows()});
}

void problem::report(std::string_view stage, std::size_t done, std::size_t total) const {
  if (chosen.progress) chosen.progress(stage, done, total);
}

}  // namespace viennacl::ext::asset
