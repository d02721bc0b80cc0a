#include "viennacl_ext/asset/host_forms.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace viennacl::ext::asset::plain {
namespace {

using real = long double;
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

std::vector<double> for_each_entry(std::size_t rows, std::size_t columns, auto compute) {
  std::vector<double> results;
  results.reserve(rows * columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column)
      results.push_back(static_cast<double>(compute(row, column)));
  }
  return results;
}

real poisson_tail(real count, real mean) {
  if (!(mean >= 0 && count <= 0x1p24)) return undefined;
  if (count <= 0 || std::isinf(mean)) return 1;
  const real least = std::ceil(count);
  const bool upper = least > mean;
  real m = upper ? least : least - 1;
  real sum = 0;
  for (real term = std::exp(m * std::log(mean) - mean - std::lgamma(m + 1)); sum + term > sum;) {
    sum += term;
    term *= upper ? mean / ++m : m-- / mean;
  }
  return upper ? sum : 1 - sum;
}

/// The `kept` smallest, ascending and within [least, 1]; all NaN if any is.
std::vector<double> smallest(std::vector<double> tails, std::size_t kept, double least) {
  if (std::ranges::any_of(tails, [](double tail) { return std::isnan(tail); })) {
    tails.assign(kept, undefined);
    return tails;
  }
  std::ranges::sort(tails);
  tails.resize(kept);
  for (double& tail : tails) tail = std::clamp(tail, least, 1.0);
  return tails;
}

/// All 1 where the filter is not evaluated.
std::vector<double> seen_from(const table& tails, const filter& shape, const placement& part,
                              std::size_t row, std::size_t column) {
  const std::size_t half = shape.length / 2;
  const bool evaluated = row >= half && column >= half && row - half + shape.length <= tails.rows &&
                         column - half + shape.length <= tails.columns &&
                         (!part.symmetric || part.first_row + row >= column + shape.length) &&
                         !(tails(row, column) > part.ceiling);
  std::vector<double> seen;
  for (std::size_t y = 0; y < shape.length; ++y) {
    for (std::size_t x = 0; x < shape.length; ++x) {
      if (std::max(x, y) - std::min(x, y) > shape.width) continue;
      seen.push_back(evaluated ? tails(row - half + y, column - half + x) : 1);
    }
  }
  return seen;
}

/// Follows how many of the n numbers lie below each level in turn, by plain binomial steps.
real joint_tail(std::size_t n, const std::vector<double>& tails) {
  if (std::isnan(tails.front())) return undefined;
  const std::size_t d = tails.size();
  std::vector<real> below(d + 1);  // The last is for d or more.
  below[0] = 1;
  real level = 0;
  for (std::size_t j = 0; j < d; level = tails[j], below[j++] = 0) {
    if (tails[j] == 1) return std::accumulate(below.begin(), below.end(), real{0});
    const real odds = (tails[j] - level) / (1 - real{tails[j]});
    for (std::size_t count = d; count-- > j;) {
      const auto left = static_cast<real>(n - count);
      below[count] *= std::pow(1 + odds, -left);
      real moving = below[count];
      for (std::size_t more = 1; count + more <= n; ++more) {
        moving *= odds * (left + 1 - static_cast<real>(more)) / static_cast<real>(more);
        below[std::min(count + more, d)] += moving;
      }
    }
  }
  return below[d];
}

}  // namespace

std::vector<double> rates(const table& fired, std::size_t width, double seconds) {
  return for_each_entry(fired.rows, fired.columns, [&](std::size_t neuron, std::size_t bin) {
    const std::size_t centre = std::max(width / 2, std::min(bin, fired.columns - 1 - width / 2));
    double sum = 0;
    for (std::size_t n = 0; n < width; ++n) sum += fired(neuron, centre - width / 2 + n);
    return sum / seconds;
  });
}

std::vector<double> poisson_tails(const table& counts, const table& means) {
  return for_each_entry(counts.rows, counts.columns, [&](std::size_t row, std::size_t column) {
    return poisson_tail(counts(row, column), means(row, column));
  });
}

std::vector<double> poisson_binomial_tails(const table& counts, const table& first,
                                           const table& second) {
  return for_each_entry(counts.rows, counts.columns,
                        [&](std::size_t row, std::size_t column) -> real {
                          const double count = std::ceil(counts(row, column));
                          if (std::isnan(count)) return undefined;
                          if (count > static_cast<double>(first.rows)) return 0;
                          std::vector<real> exactly(static_cast<std::size_t>(std::max(count, 0.0)) +
                                                    1);  // The last: or more.
                          exactly[0] = 1;
                          for (std::size_t neuron = 0; neuron < first.rows; ++neuron) {
                            const real both = real{std::clamp(first(neuron, row), 0.0, 1.0)} *
                                              std::clamp(second(neuron, column), 0.0, 1.0);
                            for (std::size_t c = exactly.size() - 1; c-- > 0;) {
                              exactly[c + 1] += both * exactly[c];
                              exactly[c] *= 1 - both;
                            }
                          }
                          return exactly.back();
                        });
}

std::vector<double> neighbours(const table& tails, const filter& shape, const placement& part,
                               std::size_t rank) {
  return for_each_entry(tails.rows, tails.columns, [&](std::size_t row, std::size_t column) {
    return smallest(seen_from(tails, shape, part, row, column), shape.n_largest, 0)[rank];
  });
}

std::vector<double> joint_tails(const table& tails, const filter& shape, const placement& part) {
  return for_each_entry(tails.rows, tails.columns, [&](std::size_t row, std::size_t column) {
    return joint_tail(shape.cells(), smallest(seen_from(tails, shape, part, row, column),
                                              shape.n_largest, shape.min_p_value));
  });
}

std::vector<double> row_joint_tails(const table& tails, std::size_t cells) {
  return for_each_entry(tails.rows, 1, [&](std::size_t row, std::size_t /*column*/) {
    const auto own = std::span(tails.entries).subspan(row * tails.columns, tails.columns);
    return joint_tail(cells, smallest({own.begin(), own.end()}, tails.columns, 0));
  });
}

}  // namespace viennacl::ext::asset::plain
