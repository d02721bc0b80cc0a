#pragma once

#include <cstddef>
#include <cstdint>

#include "viennacl_ext/asset/operands.hpp"
#include "viennacl_ext/runtime/text.hpp"

/// F: the probability that n uniform numbers include d as small as an entry's neighbours. A tail
/// that is NaN or outside [0, 1] makes the next wait throw an argument_error that names it.
namespace viennacl::ext::asset {

template <class T, kernel_function Function>
struct filter_rule {
  static constexpr bool gives_neighbour = Function == kernel_function::neighbour;
  static constexpr std::string_view name = gives_neighbour ? "neighbour" : "joint_tail";
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

  const auto& function(bool /*runs*/) const {
    return specialised(Function, {shape.length, shape.width, shape.cells(), shape.n_largest});
  }
  auto on_host(const codegen::shape& matrix, const auto& tails, const auto&... /*rest*/) const {
    return plain::bounded<T>(
        matrix, gives_neighbour ? 0 : plain::tail_accuracy<T>, [&](double side) {
          return gives_neighbour ? plain::neighbours(plain::moved(tails, side), shape, part, rank)
                                 : plain::joint_tails(plain::moved(tails, side), shape, part);
        });
  }

  /// The kernel functions differ only in their `last` operand.
  auto applied_to(const auto& tails, auto last) const {
    const std::size_t rows = tails.size1();
    const std::size_t columns = tails.size2();
    require_fit(shape, tails.shape(), part);
    // The least by which an evaluated entry's row exceeds its column.
    const auto lead =
        static_cast<std::int64_t>(part.symmetric ? shape.length - part.first_row : -columns);
    return expr::array_function(*this, expr::whole(tails), as_column(indices(rows)),
                                as_row(indices(columns)), size_operand(rows), size_operand(columns),
                                lazy(lead), lazy(static_cast<T>(part.ceiling)),
                                lazy(static_cast<T>(shape.tolerance)), last);
  }

  filter shape;
  placement part;
  std::size_t rank = 0;
};

template <class T>
struct row_rule {
  static constexpr std::string_view name = "joint_tail";
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

  const auto& function(bool /*runs*/) const {
    return specialised(kernel_function::row_joint_tail, {.cells = cells, .kept = kept});
  }
  auto on_host(const codegen::shape& shape, const auto& tails, const auto&... /*rest*/) const {
    return plain::bounded<T>(shape, plain::tail_accuracy<T>, [&](double side) {
      return plain::row_joint_tails(plain::moved(tails, side), cells);
    });
  }

  std::size_t cells, kept;
};

/// The joint tail of each entry's neighbours, or 1 where the filter is not evaluated.
template <probability_matrix Tails>
auto joint_tail(const Tails& tails, const filter& shape, const placement& part = {}) {
  using T = probability_of<Tails>;
  auto joint = filter_rule<T, kernel_function::joint_tail>{shape, part}.applied_to(
      lazy(tails), lazy(static_cast<T>(shape.min_p_value)));
  require_accuracy(shape.cells(), shape.n_largest, decltype(joint)::type);
  return joint;
}

/// A vector with the joint tail of each row: its d tails, in any order, among `cells`.
template <probability_matrix Tails>
auto row_joint_tail(const Tails& tails, std::size_t cells, double tolerance = default_tolerance) {
  using T = probability_of<Tails>;
  const auto rows = lazy(tails);
  require_accuracy(cells, rows.size2(), row_rule<T>::type);
  require_tolerance(tolerance);
  return expr::array_function(row_rule<T>{cells, rows.size2()}, expr::whole(rows),
                              indices(rows.size1()), size_operand(rows.size1()),
                              lazy(static_cast<T>(tolerance)));
}

/// The tail of each entry's most significant neighbour for `rank` 0, of the next for 1, and so on
/// below n_largest; 1 where the filter is not evaluated. min_p_value does not apply.
template <probability_matrix Tails>
auto neighbour(const Tails& tails, const filter& shape, std::size_t rank,
               const placement& part = {}) {
  if (rank >= shape.n_largest) {
    throw argument_error(runtime::concat("neighbour: the rank must be below n_largest, ",
                                         shape.n_largest, ", not ", rank));
  }
  return filter_rule<probability_of<Tails>, kernel_function::neighbour>{shape, part, rank}
      .applied_to(lazy(tails), size_operand(rank));
}

}  // namespace viennacl::ext::asset
