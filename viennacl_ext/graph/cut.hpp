#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "viennacl_ext/codegen/element_type.hpp"

/// The rules that turn a sorted forest into clusters.
namespace viennacl::ext::graphs {

struct cut {
  enum class rule { count, height, lifetime };

  rule by = rule::lifetime;
  std::int64_t clusters = 1;
  long double height = 0;  ///< holds any weight exactly
};

/// Exactly so many clusters, or the components if those are more.
inline cut by_count(std::int64_t clusters) { return {cut::rule::count, clusters}; }
/// Keeps every edge of at most this weight.
inline cut by_height(long double height) { return {cut::rule::height, 1, height}; }
/// The clustering that lasts for the longest range of heights; of equal ones, the coarsest.
inline cut by_lifetime(std::int64_t least_clusters = 1) {
  return {cut::rule::lifetime, least_clusters};
}

/// The dissimilarity of vertices that have no edge.
using disconnect_weight = std::optional<long double>;

/// The ascending weights of a forest, wherever they lie.
struct heights {
  std::size_t vertices = 0, edges = 0;
  codegen::element_type type{};
  std::function<long double(std::size_t)> at;
  /// The last of the longest among the first so many gaps. If absent, `at` is asked for them all.
  std::function<std::size_t(std::size_t)> longest_gap = nullptr;
};

/// A number as it is compared with weights of this type: rounded to it if that is floating.
long double beside_weights(long double number, codegen::element_type type);
/// Throws an argument_error if `disconnect` is NaN or below the greatest height.
void require_above(const heights& sorted, long double disconnect);
/// Throws an argument_error if the rule cannot apply to so many vertices.
void require_valid(const cut& wanted, std::size_t vertices);
/// How many of the lightest edges stay. The whole forest lasts up to the height `end`.
std::size_t edges_to_keep(const cut& wanted, const heights& sorted, long double end);

}  // namespace viennacl::ext::graphs
