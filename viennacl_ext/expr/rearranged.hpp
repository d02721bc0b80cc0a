#pragma once

#include <array>
#include <utility>

#include "viennacl_ext/expr/node.hpp"

namespace viennacl::ext::expr {

/// Where each dimension of an operand goes: {batch, column, row} transposes.
using arrangement = std::array<dimension, 3>;

constexpr dimension_set rearrange(dimension_set dimensions, const arrangement& to) {
  dimension_set moved = 0;
  for (const dimension from : codegen::all_dimensions) {
    if (contains(dimensions, from)) moved |= set_of(to[from]);
  }
  return moved;
}

constexpr bridge::domain rearrange(const bridge::domain& where, const arrangement& to) {
  bridge::domain moved{{.dimensions = rearrange(where.shape.dimensions, to)}, where.context};
  for (const dimension from : codegen::all_dimensions) {
    if (contains(where.shape.dimensions, from)) {
      moved.shape.extents[to[from]] = where.shape.extents[from];
    }
  }
  return moved;
}

/// An operand with its dimensions renamed. No data moves.
template <class Operand, dimension Batch, dimension Row, dimension Column, bool Repeats = false>
class rearranged final
    : public node<rearranged<Operand, Batch, Row, Column, Repeats>, Operand::type,
                  rearrange(Operand::dimensions, {Batch, Row, Column})> {
 public:
  static constexpr bool repeats = Repeats;

  explicit rearranged(Operand operand)
      : rearranged::node(rearrange(operand.domain(), {Batch, Row, Column})),
        operand_(std::move(operand)) {}

  void bind(operand_list& operands) const { operand_.bind(operands); }
  static value_id lower(graph& values, axis_map along) {
    return Operand::lower(values, {along[Batch], along[Row], along[Column]});
  }
  auto on_host() const {
    const host::strides from = host::strides_of(operand_.shape());
    host::strides to{};
    for (const dimension moved : codegen::all_dimensions) {
      to[arrangement{Batch, Row, Column}[moved]] += from[moved];
    }
    return host::taken_at(operand_.on_host(), this->shape(), host::walk(this->shape(), to));
  }

 private:
  Operand operand_;
};

/// Swaps rows and columns; a vector then runs along the columns.
template <class Operand>
using transposed = rearranged<Operand, codegen::batch, codegen::column, codegen::row>;

}  // namespace viennacl::ext::expr
