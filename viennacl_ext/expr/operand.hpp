#pragma once

#include <type_traits>
#include <utility>

#include "viennacl_ext/bridge/bit_containers.hpp"
#include "viennacl_ext/bridge/stock_containers.hpp"
#include "viennacl_ext/expr/leaves.hpp"

/// What may be an operand, and which operations are ours rather than ViennaCL's.
namespace viennacl::ext::expr {

template <class T, dimension_set Dimensions, bool Stock>
struct container_kind {
  using element = T;
  static constexpr dimension_set dimensions = Dimensions;
  static constexpr bool stock = Stock;
};

// Declared only: overload resolution classifies views and other derived classes too.
template <class T>
container_kind<T, codegen::scalar_dimensions, true> classify(const scalar<T>*);
template <class T>
container_kind<T, codegen::vector_dimensions, true> classify(const vector_base<T>*);
template <class T>
container_kind<T, codegen::matrix_dimensions, true> classify(const matrix_base<T>*);
template <dimension_set Dimensions>
container_kind<bool, Dimensions, false> classify(const bridge::bit_container<Dimensions>*);
template <element_type Type, dimension_set Dimensions>
class view;
template <element_type Type, dimension_set Dimensions>
container_kind<codegen::host_type<Type>, Dimensions, false> classify(const view<Type, Dimensions>*);

template <class T>
using kind_of = decltype(expr::classify(static_cast<std::remove_cvref_t<T>*>(nullptr)));

template <class T>
concept container = requires {
  typename kind_of<T>;
};

template <class T>
concept writable = container<T> && !std::is_const_v<std::remove_reference_t<T>>;

template <container Container>
bridge::array array_behind(const Container& held) {
  if constexpr (expression<Container>) {
    return held.array();
  } else {
    return bridge::array_of(held);
  }
}

template <class T>
concept host_number = std::is_arithmetic_v<std::remove_cvref_t<T>>;

/// Specialised in stock_expressions.hpp for each of ViennaCL's nodes that we can take over.
template <class T>
struct absorbed {
  static_assert(
      !std::is_same_v<T, T>,
      "viennacl_ext: this ViennaCL expression cannot be fused; assign it to a container first.");
};

template <class T>
inline constexpr bool is_stock_expression = false;
template <class Left, class Right, class Operation>
inline constexpr bool is_stock_expression<scalar_expression<Left, Right, Operation>> = true;
template <class Left, class Right, class Operation>
inline constexpr bool is_stock_expression<vector_expression<Left, Right, Operation>> = true;
template <class Left, class Right, class Operation>
inline constexpr bool is_stock_expression<matrix_expression<Left, Right, Operation>> = true;

template <class T>
concept stock_expression = is_stock_expression<std::remove_cvref_t<T>>;

/// The element type of one of ViennaCL's arrays; absent for anything else.
template <class T>
struct stock_element {};
template <container T>
requires(kind_of<T>::dimensions != codegen::scalar_dimensions) struct stock_element<T> {
  using type = typename kind_of<T>::element;
};
template <class Left, class Right, class Operation>
struct stock_element<vector_expression<const Left, Right, Operation>> : stock_element<Left> {};
template <class Left, class Right, class Operation>
struct stock_element<matrix_expression<const Left, Right, Operation>> : stock_element<Left> {};

template <class T>
using stock_element_t = typename stock_element<std::remove_cvref_t<T>>::type;

template <class T>
concept array_operand = expression<T> || container<T> || stock_expression<T>;

template <class T>
concept operand = array_operand<T> || host_number<T>;

template <class T>
concept own_operand = expression<T> ||(container<T> && !kind_of<T>::stock);

template <class A, class B>
concept mixed_arrays = !std::is_same_v<stock_element_t<A>, stock_element_t<B>>;

template <class... Arguments>
inline constexpr bool are_mixed = false;
template <class A, class B>
inline constexpr bool are_mixed<A, B> = mixed_arrays<A, B>;

/// Whether ViennaCL, which converts a scalar to the integers beside it, could lose part of it.
template <class Element, class Number>
concept cannot_hold = std::is_integral_v<Element> && host_number<Number> &&
    (std::is_floating_point_v<Number> ||
     (std::is_signed_v<Number> && sizeof(Number) > sizeof(Element)));

template <class Array, class Number>
concept cuts_scalar = cannot_hold<stock_element_t<Array>, std::remove_cvref_t<Number>> ||
    cannot_hold<typename kind_of<Array>::element, std::remove_cvref_t<Number>>;

/// The pairs that ViennaCL cannot handle.
template <class A, class B>
concept own_pair = operand<A> && operand<B> &&
    (own_operand<A> || own_operand<B> || mixed_arrays<A, B> || cuts_scalar<A, B> ||
     cuts_scalar<B, A>);

template <class... Arguments>
concept own_call = (own_operand<Arguments> || ...) || are_mixed<Arguments...>;

}  // namespace viennacl::ext::expr

namespace viennacl::ext {

/// Any operand as one of our expressions, so that what is built on it is fused.
template <expr::operand Operand>
auto lazy(Operand&& operand) {
  using plain = std::remove_cvref_t<Operand>;
  if constexpr (expr::container<plain>) {
    using kind = expr::kind_of<plain>;
    return expr::array_leaf<codegen::element_type_of<typename kind::element>(), kind::dimensions>(
        expr::array_behind(operand));
  } else if constexpr (expression<plain>) {
    return plain(std::forward<Operand>(operand));
  } else if constexpr (expr::host_number<plain>) {
    return expr::scalar_leaf<codegen::element_type_of<plain>()>(operand);
  } else {
    return expr::absorbed<plain>::from(operand);
  }
}

namespace expr {

template <class Operand>
using node_of = decltype(lazy(std::declval<Operand>()));

/// The dimensions of each example's value.
template <class Operand>
inline constexpr dimension_set own_dimensions = codegen::without(node_of<Operand>::dimensions,
                                                                 codegen::batch);

template <class Operand>
inline constexpr bool is_vector = own_dimensions<Operand> == codegen::vector_dimensions;
template <class Operand>
inline constexpr bool is_matrix = own_dimensions<Operand> == codegen::matrix_dimensions;
template <class Operand>
inline constexpr bool is_batch = contains(node_of<Operand>::dimensions, codegen::batch);
template <class Operand>
inline constexpr bool fits_container =
    !is_batch<Operand> && own_dimensions<Operand> != set_of(codegen::column);

}  // namespace expr
}  // namespace viennacl::ext
