#pragma once

#include <cstdint>
#include <utility>

#include "viennacl_ext/expr/functions.hpp"
#include "viennacl_ext/expr/reduced.hpp"
#include "viennacl_ext/expr/views.hpp"

/// Each reduction comes three times: `sum(e)` of a whole vector or matrix, and `row_sum(M)` and
/// `column_sum(M)`, which give a vector.
namespace viennacl::ext {
namespace expr {

/// These fold the dimensions `Along` away.
template <dimension_set Along>
struct reducing {
  template <class Tree>
  static auto sum(Tree terms) {
    return sum_along<Along>(std::move(terms));
  }

  template <class Tree>
  static auto mean(Tree terms) {
    const std::int64_t count = require_terms("mean", terms.shape(), Along);
    if constexpr (is_floating(Tree::type)) {
      return reduced<folds::mean, Along, Tree::type, Tree, scalar_leaf<element_type::i64>>(
          "mean", std::move(terms), lazy(count));
    } else if constexpr (bits_of(Tree::type) == 64) {  // Even their 64-bit sum could wrap.
      return sum(cast<double>(std::move(terms))) / count;
    } else {
      return floating(sum(std::move(terms))) / count;
    }
  }

  template <class Tree>
  static auto min(Tree terms) {
    require_terms("min", terms.shape(), Along);
    return extreme<false>(std::move(terms));
  }
  template <class Tree>
  static auto max(Tree terms) {
    require_terms("max", terms.shape(), Along);
    return extreme<true>(std::move(terms));
  }

  template <class Tree>
  static auto argmin(Tree terms) {
    return first_extreme<false>(numbers(std::move(terms)));
  }
  template <class Tree>
  static auto argmax(Tree terms) {
    return first_extreme<true>(numbers(std::move(terms)));
  }

  template <class Tree>
  static auto count(Tree terms) {
    return sum(as_mask(std::move(terms)));
  }
  template <class Tree>
  static auto any(Tree terms) {
    return count(std::move(terms)) > 0;
  }
  template <class Tree>
  static auto all(Tree terms) {
    const std::size_t length = terms.shape().entries_along(Along);
    return count(std::move(terms)) == static_cast<std::int64_t>(length);
  }

  template <class Tree>
  static auto norm_1(Tree terms) {
    return of_magnitudes(std::move(terms), [](auto sizes) { return sum(std::move(sizes)); });
  }
  template <class Tree>
  static auto norm_inf(Tree terms) {
    return of_magnitudes(std::move(terms), [](auto sizes) {
      return element_max(extreme<true>(std::move(sizes)), 0U);
    });
  }

  template <class Tree>
  static auto norm_2(Tree terms) {
    using operand = decltype(floating(std::move(terms)));
    return reduced<folds::norm_2, Along, operand::type, operand>("norm_2",
                                                                 floating(std::move(terms)));
  }

  template <bool Largest, class Tree>
  static auto extreme(Tree terms) {
    using operand = decltype(numbers(std::move(terms)));
    return convert<Tree::type>(reduced<folds::extreme<Largest>, Along, operand::type, operand>(
        Largest ? "max" : "min", numbers(std::move(terms))));
  }

  /// In a whole matrix, this counts row by row.
  template <bool Largest, class Tree>
  static auto first_extreme(Tree terms) {
    const std::string_view name = Largest ? "argmax" : "argmin";
    require_terms(name, terms.shape(), Along);
    if constexpr (Along == codegen::matrix_dimensions) {
      using by_row = reducing<set_of(codegen::column)>;
      using of_rows = reducing<set_of(codegen::row)>;
      const auto extremes = by_row::extreme<Largest>(terms);
      const auto first_row = of_rows::first_extreme<Largest>(extremes);
      const auto columns = by_row::first_extreme<Largest>(terms);
      const auto in_first_row = combine<functions::equal>(name, indices(terms.size1()), first_row);
      return first_row * static_cast<std::int64_t>(terms.size2()) +
             of_rows::sum(element_prod(in_first_row, columns));
    } else {
      return reduced<folds::first_extreme<Largest>, Along, element_type::i64, Tree>(
          name, std::move(terms));
    }
  }

 private:
  /// A norm is floating, so that dividing by it keeps the fraction.
  template <class Tree>
  static auto of_magnitudes(Tree terms, auto fold) {
    if constexpr (is_integer(Tree::type) && bits_of(Tree::type) == 64) {
      return in_two_forms<precise_as::integers>(fold(element_abs(floating(terms))),
                                                fold(cast<std::uint64_t>(element_abs(terms))));
    } else {
      return fold(element_abs(floating(std::move(terms))));
    }
  }
  template <class Tree>
  static auto numbers(Tree terms) {
    return convert < Tree::type == element_type::mask ? element_type::u8
                                                      : Tree::type > (std::move(terms));
  }
};

template <class T>
concept vector_operand = array_operand<T> && is_vector<T>;

template <class Operand>
constexpr auto over_all() {
  static_assert(is_vector<Operand> || is_matrix<Operand>,
                "viennacl_ext: only a vector or a matrix can be reduced.");
  return reducing<own_dimensions<Operand>>();
}

template <class Operand>
constexpr auto over_each_row() {
  static_assert(is_matrix<Operand>,
                "viennacl_ext: only a matrix can be reduced by row or by column.");
  return reducing<set_of(codegen::column)>();
}

}  // namespace expr

#define VIENNACL_EXT_REDUCTION(NAME, WHOLE)                                        \
  template <expr::WHOLE Operand>                                                   \
  auto NAME(Operand&& operand) {                                                   \
    return expr::over_all<Operand>().NAME(lazy(std::forward<Operand>(operand)));   \
  }                                                                                \
  template <expr::array_operand Matrix>                                            \
  auto row_##NAME(Matrix&& matrix) {                                               \
    return expr::over_each_row<Matrix>().NAME(lazy(std::forward<Matrix>(matrix))); \
  }                                                                                \
  template <expr::array_operand Matrix>                                            \
  auto column_##NAME(Matrix&& matrix) {                                            \
    return row_##NAME(ext::trans(lazy(std::forward<Matrix>(matrix))));             \
  }

VIENNACL_EXT_REDUCTION(sum, array_operand)
VIENNACL_EXT_REDUCTION(mean, array_operand)
VIENNACL_EXT_REDUCTION(min, array_operand)
VIENNACL_EXT_REDUCTION(max, array_operand)
VIENNACL_EXT_REDUCTION(argmin, array_operand)
VIENNACL_EXT_REDUCTION(argmax, array_operand)
VIENNACL_EXT_REDUCTION(count, array_operand)
VIENNACL_EXT_REDUCTION(any, array_operand)
VIENNACL_EXT_REDUCTION(all, array_operand)
// For a whole matrix, these names would mean its norms as an operator.
VIENNACL_EXT_REDUCTION(norm_1, vector_operand)
VIENNACL_EXT_REDUCTION(norm_2, vector_operand)
VIENNACL_EXT_REDUCTION(norm_inf, vector_operand)
#undef VIENNACL_EXT_REDUCTION

template <expr::array_operand Matrix>
auto norm_frobenius(Matrix&& matrix) {
  static_assert(expr::is_matrix<Matrix>, "viennacl_ext: norm_frobenius takes a matrix.");
  return expr::over_all<Matrix>().norm_2(lazy(std::forward<Matrix>(matrix)));
}

template <expr::array_operand A, expr::array_operand B>
auto inner_prod(A&& a, B&& b) {
  static_assert(expr::own_dimensions<A> == expr::own_dimensions<B> &&
                    (expr::is_vector<A> || expr::is_matrix<A>),
                "viennacl_ext: inner_prod takes two vectors or two matrices.");
  return expr::sum_of_products<expr::own_dimensions<A>>("inner_prod", lazy(std::forward<A>(a)),
                                                        lazy(std::forward<B>(b)));
}

template <expr::array_operand A, expr::array_operand B>
auto row_inner_prod(A&& a, B&& b) {
  static_assert(expr::is_matrix<A> && expr::is_matrix<B>,
                "viennacl_ext: inner_prod by row or by column takes two matrices.");
  return expr::sum_of_products<set_of(codegen::column)>("inner_prod", lazy(std::forward<A>(a)),
                                                        lazy(std::forward<B>(b)));
}

template <expr::array_operand A, expr::array_operand B>
auto column_inner_prod(A&& a, B&& b) {
  return row_inner_prod(ext::trans(lazy(std::forward<A>(a))), ext::trans(lazy(std::forward<B>(b))));
}

}  // namespace viennacl::ext
