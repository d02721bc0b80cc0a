#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "viennacl_ext/expr/map.hpp"
#include "viennacl_ext/host/gather.hpp"

namespace viennacl::ext {
namespace expr {

/// The entries of `Source` at an i64 index for each of its dimensions. An index is in range, or
/// else negative and gives the fallback.
template <class Source, class Fallback, class... Indices>
class gathered final : public node<gathered<Source, Fallback, Indices...>, Source::type,
                                   (Fallback::dimensions | ... | Indices::dimensions)> {
 public:
  using gathered::node::node;
  gathered(std::string_view operation, Source source, Fallback fallback, Indices... indices)
      : gathered::node(
            in_context_of(operation, source.domain(),
                          joint_domain(operation, {&fallback.domain(), &indices.domain()...}))),
        source_shape_(source.shape()),
        operands_{{std::move(source)}, {std::move(fallback)}, {std::move(indices)}...} {}

  void bind(operand_list& operands) const {
    add_inner_extents(operands, source_shape_, Source::dimensions);
    operands_.bind(operands);
  }
  static value_id lower(graph& values, axis_map along) {
    axis_map inner = codegen::restricted(along, codegen::scalar_dimensions);
    add_inner_axes(values, inner, Source::dimensions);
    const value_id source = Source::lower(values, inner);
    const value_id fallback = Fallback::lower(values, along);
    return values.gather(source, inner, std::array{Indices::lower(values, along)...}, fallback);
  }
  auto on_host() const {
    return operands_.on_host([this](auto source, auto fallback, auto... indices) {
      return host::gathered(source,
                            host::converted<typename Source::value_type>(std::move(fallback)),
                            this->shape(), {host::stretched(std::move(indices), this->shape())...});
    });
  }

 private:
  codegen::shape source_shape_;
  operand_pack<Source, Fallback, Indices...> operands_;
};

namespace functions {

inline constexpr auto index_within = codegen::define(
    {.name = "gather", .text = "as_$U($0) < as_$U($1) ? $0 : ($T)-1"},
    [](auto index, auto extent) { return index >= 0 && index < extent ? index : -1; });
inline constexpr auto checked_index = codegen::define(
    {.name = "gather", .text = index_within.text, .check = "check_index"}, index_within.host);

}  // namespace functions

template <const auto& Bounds, class Index>
auto within(Index&& index, std::size_t extent) {
  static_assert(is_integer(node_of<Index>::type), "viennacl_ext: indices must be integers.");
  return map<Bounds>(cast<std::int64_t>(std::forward<Index>(index)),
                     static_cast<std::int64_t>(extent));
}

template <const auto& Bounds, class Source, class Fallback, class... Indices>
auto gather_within(Source source, Fallback fallback, Indices&&... indices) {
  static_assert(Source::dimensions == (sizeof...(Indices) == 1 ? codegen::vector_dimensions
                                                               : codegen::matrix_dimensions),
                "viennacl_ext: gather takes a vector and its indices, or a matrix, its rows and "
                "its columns.");
  constexpr dimension_set all = (own_dimensions<Fallback> | ... | own_dimensions<Indices>);
  static_assert(((own_dimensions<Fallback> == all || fits_any_shape<Fallback>)&&... &&
                 (own_dimensions<Indices> == all || fits_any_shape<Indices>)),
                "viennacl_ext: the indices and the fallback of a gather must have one shape.");
  const codegen::shape shape = source.shape();
  return [&]<std::size_t... N>(std::index_sequence<N...>) {
    return gathered("gather", std::move(source), std::move(fallback),
                    within<Bounds>(std::forward<Indices>(indices),
                                   shape[N == 0 ? codegen::row : codegen::column])...);
  }
  (std::index_sequence_for<Indices...>());
}

}  // namespace expr

/// `vector[indices]` or `matrix(rows, columns)`, entry by entry, in the indices' shape. An index
/// out of range gives NaN (0 for integers), and the next wait for the device throws a shape_error.
template <expr::array_operand Source, expr::operand... Indices>
auto gather(Source&& source, Indices&&... indices) {
  using T = typename expr::node_of<Source>::value_type;
  return expr::gather_within<expr::functions::checked_index>(
      lazy(std::forward<Source>(source)), lazy(std::numeric_limits<T>::quiet_NaN()),
      std::forward<Indices>(indices)...);
}

/// Likewise, but an index out of range is no error and gives `fallback`.
template <expr::operand Fallback, expr::array_operand Source, expr::operand... Indices>
auto gather_or(Fallback&& fallback, Source&& source, Indices&&... indices) {
  using tree = expr::node_of<Source>;
  return expr::gather_within<expr::functions::index_within>(
      lazy(std::forward<Source>(source)),
      cast<typename tree::value_type>(std::forward<Fallback>(fallback)),
      std::forward<Indices>(indices)...);
}

}  // namespace viennacl::ext
