#include "viennacl_ext/graph/cut.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::graphs {
namespace {

long double life_between(long double low, long double high, codegen::element_type type) {
  if (low == high) return 0;  // Also if they are infinite.
  return is_floating(type) ? static_cast<double>(high) - static_cast<double>(low) : high - low;
}

long double gap_after(const heights& sorted, std::size_t edge) {
  return life_between(sorted.at(edge), sorted.at(edge + 1), sorted.type);
}

std::size_t longest_gap_among(const heights& sorted, std::size_t gaps) {
  if (sorted.longest_gap) return sorted.longest_gap(gaps);
  std::size_t longest = 0;
  for (std::size_t gap = 1; gap < gaps; ++gap) {
    if (gap_after(sorted, gap) >= gap_after(sorted, longest)) longest = gap;
  }
  return longest;
}

std::size_t longest_lived(const heights& sorted, std::size_t most, long double end) {
  if (most == 0 || sorted.edges == 1) return most;
  const std::size_t gap = longest_gap_among(sorted, std::min(most, sorted.edges - 1));
  const bool all_may_stay = most == sorted.edges;
  return all_may_stay &&
                 life_between(sorted.at(most - 1), end, sorted.type) >= gap_after(sorted, gap)
             ? most
             : gap + 1;
}

std::size_t edges_up_to(const heights& sorted, long double height) {
  std::size_t low = 0;
  for (std::size_t high = sorted.edges; low < high;) {
    const std::size_t middle = std::midpoint(low, high);
    if (sorted.at(middle) <= height) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

long double beside_weights(long double number, codegen::element_type type) {
  if (type == codegen::element_type::f32) return static_cast<float>(number);
  return type == codegen::element_type::f64 ? static_cast<double>(number) : number;
}

void require_above(const heights& sorted, long double disconnect) {
  if (std::isnan(disconnect)) throw argument_error("single_linkage: the disconnect weight is NaN");
  if (sorted.edges == 0 || disconnect >= sorted.at(sorted.edges - 1)) return;
  throw argument_error(runtime::concat(
      "single_linkage: the disconnect weight ", static_cast<double>(disconnect),
      " is below the forest's heaviest edge, ", static_cast<double>(sorted.at(sorted.edges - 1))));
}

void require_valid(const cut& wanted, std::size_t vertices) {
  if (std::isnan(wanted.height)) throw argument_error("single_linkage: the height is NaN");
  if (wanted.by != cut::rule::count && wanted.clusters == 1) return;  // Even without vertices.
  if (wanted.clusters >= 1 && static_cast<std::size_t>(wanted.clusters) <= vertices) return;
  throw argument_error(runtime::concat("single_linkage: ", vertices, " vertices cannot make ",
                                       wanted.clusters, " clusters"));
}

std::size_t edges_to_keep(const cut& wanted, const heights& sorted, long double end) {
  if (sorted.edges == 0) return 0;
  if (wanted.by == cut::rule::height) {
    return edges_up_to(sorted, beside_weights(wanted.height, sorted.type));
  }
  const std::size_t most =
      std::min(sorted.edges, sorted.vertices - static_cast<std::size_t>(wanted.clusters));
  return wanted.by == cut::rule::count ? most : longest_lived(sorted, most, end);
}

}  // namespace viennacl::ext::graphs
