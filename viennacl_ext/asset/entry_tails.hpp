#pragma once

#include <cstddef>

#include "viennacl_ext/asset/operands.hpp"

/// Q: the probability that independent neurons give an overlap as large as the one seen.
namespace viennacl::ext::asset {

/// A product that adds its terms in one order whatever its rows and columns.
codegen::value_id lower_steady_product(codegen::graph& values, codegen::value_id left,
                                       codegen::value_id right, codegen::axis_id inner);

/// The states that the Poisson-binomial kernel keeps. Throws a shape_error if there are too many.
std::size_t states_for(double largest_overlap, std::size_t neurons);

template <class T>
struct poisson_rule {
  static constexpr std::string_view name = "poisson_tail";
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

  static const auto& function(bool /*runs*/) { return specialised(kernel_function::poisson_tail); }
  static auto on_host(const codegen::shape& shape, const auto& counts, const auto& means) {
    return plain::bounded<T>(shape, plain::tail_accuracy<T>, [&](double side) {
      return plain::poisson_tails(plain::moved(host::stretched(counts, shape), -side),
                                  plain::moved(host::stretched(means, shape), side));
    });
  }
};

template <class Overlaps>
struct poisson_binomial_rule {
  using T = typename Overlaps::value_type;
  static constexpr std::string_view name = "poisson_binomial_tail";
  static constexpr codegen::element_type type = Overlaps::type;

  const auto& function(bool runs) const {
    const T largest = runs && !overlaps.shape().empty() ? static_cast<T>(ext::max(overlaps)) : 0;
    return specialised(kernel_function::poisson_binomial_tail,
                       {.most = states_for(largest, neurons)});
  }
  static auto on_host(const codegen::shape& shape, const auto& first, const auto& second,
                      const auto& counts, const auto&... /*rest*/) {
    return plain::bounded<T>(shape, plain::tail_accuracy<T>, [&](double side) {
      return plain::poisson_binomial_tails(plain::moved(counts, -side), plain::moved(first, side),
                                           plain::moved(second, side));
    });
  }

  Overlaps overlaps;
  std::size_t neurons;
};

template <class T>
struct probability_rule {
  static constexpr std::string_view name = "expected_overlap";
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

  static const auto& function(bool /*runs*/) { return specialised(kernel_function::checked); }
  static auto on_host(const codegen::shape& /*shape*/, host::values<T> probabilities,
                      const auto&... /*rest*/) {
    probabilities.entries = probabilities.entries.max(T{0}).min(T{1});
    return probabilities;
  }
};

/// Brings the entries into [0, 1], and records an error for one that is too far from that.
template <probability_matrix Matrix>
auto checked_probabilities(const Matrix& unchecked, double tolerance) {
  using T = probability_of<Matrix>;
  const auto p = lazy(unchecked);
  require_tolerance(tolerance);
  return expr::array_function(probability_rule<T>(), p, as_column(indices(p.size1())),
                              as_row(indices(p.size2())), size_operand(p.size1()),
                              size_operand(p.size2()), lazy(static_cast<T>(tolerance)));
}

/// expected_overlap for what is known to hold probabilities.
template <probability_matrix First, probability_matrix Second>
auto unchecked_overlap(const First& first, const Second& second) {
  auto rows = lazy(ext::trans(first));
  return expr::matrix_product<decltype(rows), expr::node_of<Second>, lower_steady_product>(
      std::move(rows), lazy(second));
}

/// The mean overlap of each pair of bins, from firing probabilities of neurons by bins. Any part of
/// it rounds exactly as the whole does.
template <probability_matrix First, probability_matrix Second>
auto expected_overlap(const First& first, const Second& second,
                      double tolerance = default_tolerance) {
  return unchecked_overlap(checked_probabilities(first, tolerance),
                           checked_probabilities(second, tolerance));
}

/// Pr(X >= count) for a Poisson X, entry by entry and in the type of the means. It is NaN for a
/// negative mean or a count above 2^24.
template <expr::operand Counts, expr::array_operand Means>
auto poisson_tail(const Counts& counts, const Means& means) {
  using T = probability_of<Means>;
  static_assert(std::is_floating_point_v<T>, "viennacl_ext: means are float or double.");
  static_assert(expr::own_dimensions<Counts> == expr::own_dimensions<Means> ||
                    expr::fits_any_shape<Counts> || expr::fits_any_shape<Means>,
                "viennacl_ext: poisson_tail takes counts and means of one shape.");
  static_assert(!expr::is_batch<Counts> && !expr::is_batch<Means>,
                "viennacl_ext: poisson_tail takes no batches.");
  return expr::array_function(poisson_rule<T>(), cast<T>(counts), lazy(means));
}

/// The tail of each overlap if it is Poisson, which overstates the tails that matter.
template <expr::array_operand Overlaps, probability_matrix First, probability_matrix Second>
auto poisson_tail(const Overlaps& overlaps, const First& first, const Second& second,
                  double tolerance = default_tolerance) {
  return poisson_tail(overlaps, expected_overlap(first, second, tolerance));
}

/// The exact tail of each overlap. Each assignment waits once, for the largest overlap.
template <expr::array_operand Overlaps, probability_matrix First, probability_matrix Second>
auto poisson_binomial_tail(const Overlaps& overlaps, const First& first, const Second& second,
                           double tolerance = default_tolerance) {
  using T = std::common_type_t<probability_of<First>, probability_of<Second>>;
  const auto counts = cast<T>(overlaps);
  const auto p = cast<T>(first);
  const auto q = cast<T>(second);
  expr::require_conformable(codegen::shape::matrix(p.size2(), p.size1()), q.shape());
  require_tolerance(tolerance);
  return expr::array_function(
      poisson_binomial_rule<std::remove_const_t<decltype(counts)>>{counts, p.size1()},
      expr::whole(p), expr::whole(q), counts, as_column(indices(p.size2())),
      as_row(indices(q.size2())), size_operand(p.size2()), size_operand(q.size2()),
      size_operand(p.size1()), lazy(static_cast<T>(tolerance)));
}

}  // namespace viennacl::ext::asset
