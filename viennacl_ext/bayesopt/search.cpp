#include "viennacl_ext/bayesopt/search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "viennacl_ext/bayesopt/evaluation.hpp"
#include "viennacl_ext/bayesopt/normals.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"
#include "viennacl_ext/runtime/capacity.hpp"
#include "viennacl_ext/runtime/fraction.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using codegen::element_type;
using codegen::shape;

constexpr std::size_t pool_size = 2048;
constexpr std::size_t drafts_per_start = 16;

/// The rows with the highest scores, in that order. A score of NaN is the lowest.
table top_rows(const table& rows, const table& scores, std::size_t count) {
  std::vector<std::size_t> order(scores.rows);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t row) {
    return std::isnan(scores[row][0]) ? -HUGE_VAL : scores[row][0];
  });
  table top(count, rows.columns);
  for (std::size_t at = 0; at < count; ++at) std::ranges::copy(rows[order[at]], top[at].begin());
  return top;
}

double squared_distance_to_nearest(std::span<const double> point, const table& others) {
  double least = HUGE_VAL;
  for (std::size_t row = 0; row < others.rows; ++row) {
    double squared = 0;
    for (std::size_t c = 0; c < point.size(); ++c) {
      squared += std::pow(point[c] - others[row][c], 2);
    }
    least = std::min(least, squared);
  }
  return least;
}

/// Once the process is sure of the optimum, further points add nothing and pile up on it. Each that
/// repeats another, or an exact observation, goes instead to where the pool is least explored.
void move_repeats(table& set, table taken, const model& process, const table& pool) {
  const std::size_t d = pool.columns;
  constexpr double least_gap = 1e-3, least_move = 1e-6;
  const bool is_noisy = process.prior.noise_variances.front() > 1e-4;
  taken.columns = d;
  for (std::size_t at = 0; at < set.entries.size(); at += d) {
    const std::span<double> point = set[0].subspan(at, d);
    if (squared_distance_to_nearest(point, taken) < least_gap * least_gap ||
        (!is_noisy &&
         squared_distance_to_nearest(point, process.inputs) < least_move * least_move)) {
      table room(pool.rows, 1);
      for (std::size_t row = 0; row < pool.rows; ++row) {
        room[row][0] = std::min(squared_distance_to_nearest(pool[row], taken),
                                squared_distance_to_nearest(pool[row], process.inputs));
      }
      std::ranges::copy(top_rows(pool, room, 1).entries, point.begin());
    }
    taken.append(point);
  }
}

class search {
 public:
  search(const device_model& process, const table& pending, double best,
         const suggest_options& options)
      : process_(process),
        host_pending_(pending),
        options_(options),
        type_(process.array.view.type),
        d_(process.host->inputs.columns),
        pending_(stored(uploaded(pending))),
        smoothed_{.best = best, .is_logarithm = true, .draws = {options.samples, options.seed}},
        random_(options.seed) {}

  found_set run() {
    const table pool = ranked_pool();
    const table drafts = drafts_from(pool);
    const table peaks = runtime::in_groups_that_fit([&] {
      return climb(top_rows(drafts, values_of(posed(drafts, smoothed_)), options_.starts));
    });

    // Fresh samples, since the climb has fitted itself to its own.
    estimator judge = smoothed_;
    judge.draws = {std::min(8 * options_.samples, most_samples), options_.seed + 1};
    table chosen = top_rows(peaks, values_of(posed(peaks, judge)), 1);
    move_repeats(chosen, host_pending_, *process_.host, pool);
    judge.is_logarithm = false;
    const shape one = shape::vector(1);
    bridge::array value = allocated(one), error = allocated(one), jitter = allocated(one);
    evaluate(posed(chosen, judge), {&value, &error, &jitter, nullptr});
    found_set found{table(options_.q, d_), downloaded(value)[0][0], downloaded(error)[0][0],
                    downloaded(jitter)[0][0]};
    found.points.entries = chosen.entries;
    return found;
  }

 private:
  double uniform() { return runtime::fraction_of(random_()); }

  /// Single points, the most promising first. Most cover the cube; the rest lie at all distances
  /// around the best observations, where the peaks are narrow.
  table ranked_pool() {
    const model& process = *process_.host;
    table gains(process.inputs.rows, 1);
    std::ranges::transform(process.fitted, gains.entries.begin(), std::negate());
    const table leaders = top_rows(process.inputs, gains, std::min<std::size_t>(gains.rows, 5));
    table pool(pool_size, d_);
    for (std::size_t row = 0; row < pool_size; ++row) {
      const auto leader = leaders[row / 4 % leaders.rows];
      const double reach = 0.5 * std::pow(0.01, uniform());
      for (std::size_t c = 0; c < d_; ++c) {
        pool[row][c] = row % 4 != 0 ? uniform()
                                    : std::clamp(leader[c] + reach * (2 * uniform() - 1), 0.0, 1.0);
      }
    }
    const problem alone(
        std::make_shared<posterior_batch>(process_, host_input("suggest", pool, type_), input()),
        {.best = smoothed_.best, .is_exact = true, .is_logarithm = true});
    return top_rows(pool, values_of(alone), pool_size);
  }

  /// Sets of q points from the pool. Each tenfold range of ranks is as likely as the next.
  table drafts_from(const table& pool) {
    table drafts(drafts_per_start * options_.starts, options_.q * d_);
    for (std::size_t at = 0; at < drafts.entries.size(); at += d_) {
      const auto rank = static_cast<std::size_t>(std::pow(pool_size, uniform())) - 1;
      for (std::size_t c = 0; c < d_; ++c) {
        // Points that coincide would climb together.
        drafts.entries[at + c] = std::clamp(pool[rank][c] + 0.002 * (uniform() - 0.5), 0.0, 1.0);
      }
    }
    return drafts;
  }

  /// The best sets on the way up from each start. Nothing is read back before the end.
  table climb(const table& starts) const {
    const primitives::launcher launch(bridge::queue_of(*process_.array.context), 64);
    bridge::array points = uploaded(starts), peaks = uploaded(starts);
    bridge::array gradient = allocated(points.view.shape);
    bridge::array values = allocated(shape::vector(starts.rows));
    const bridge::array state = allocated(shape::vector(starts.rows * (1 + 2 * starts.columns)));
    const problem here(std::make_shared<posterior_batch>(process_, stored(points), pending_),
                       smoothed_);
    for (std::size_t step = 0; step < options_.steps; ++step) {
      evaluate(here, {&values, nullptr, nullptr, &gradient});
      launch({.name = "bayesopt/climb", .a = type_, .includes = {"bayesopt/packets"}}, starts.rows,
             std::size_t{step == 0}, starts.columns, points.view.strides[codegen::row],
             values.view.buffer, gradient.view.buffer, points.view.buffer, peaks.view.buffer,
             state.view.buffer);
      if (!options_.progress) continue;
      launch.queue().finish();
      options_.progress(step + 1);
    }
    return downloaded(peaks);
  }

  bridge::array allocated(const shape& extents) const {
    return bridge::allocate(type_, {extents, process_.array.context}, true,
                            bridge::contents::unset);
  }
  bridge::array uploaded(const table& values) const {
    bridge::array copy = allocated(shape::matrix(values.rows, values.columns));
    upload_rounded(copy, values.entries);
    return copy;
  }
  static input stored(const bridge::array& matrix) { return {matrix.domain(), matrix, nullptr}; }

  problem posed(const table& sets, const estimator& method) const {
    return {
        std::make_shared<posterior_batch>(process_, host_input("suggest", sets, type_), pending_),
        method};
  }
  table values_of(const problem& task) const {
    bridge::array result = allocated(domain_of(task, output::value).shape);
    evaluate(task, output::value, result);
    return downloaded(result);
  }

  const device_model& process_;
  const table& host_pending_;
  const suggest_options& options_;
  element_type type_;
  std::size_t d_;
  input pending_;
  estimator smoothed_;
  std::mt19937_64 random_;
};

}  // namespace

void require_room_for_search(std::size_t dimensions, const suggest_options& options) {
  // The drafts, and their copy for the device.
  runtime::require_host_memory(
      runtime::concat("suggest: ", options.starts, " starts of ", options.q, " points"),
      2.0 * sizeof(double) * static_cast<double>(drafts_per_start * options.starts) *
          static_cast<double>(options.q * dimensions));
}

found_set search_unit_cube(const device_model& process, const table& pending, double best,
                           const suggest_options& options) {
  return search(process, pending, best, options).run();
}

}  // namespace viennacl::ext::bayesopt
