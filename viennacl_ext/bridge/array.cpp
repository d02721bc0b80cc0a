#include "viennacl_ext/bridge/array.hpp"

#include <viennacl/forwards.h>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/ledger.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {

using codegen::element_type;
using runtime::concat;

array unshaped_array(element_type type, codegen::dimension_set dimensions, bool row_major) {
  codegen::shape shape{dimensions};
  for (const codegen::dimension along : codegen::all_dimensions) {
    if (shape.has(along)) shape.extents[along] = 0;
  }
  array unshaped = lay_out(type, shape, row_major);
  unshaped.unshaped = true;
  return unshaped;
}

array lay_out(element_type type, const codegen::shape& shape, bool row_major) {
  static_assert(dense_padding_size % codegen::block_bits == 0);
  const bool is_matrix = shape.has(codegen::column);
  const auto [along, across] = line_order(shape, row_major);
  // Far beyond any device, and low enough that no count of bits below can overflow.
  if ((static_cast<double>(shape[along]) + 128) * (static_cast<double>(shape[across]) + 128) >
      0x1p57) {
    throw shape_error(concat("allocating: ", describe(shape), " is too large for any device"));
  }
  const std::size_t line =
      codegen::round_up(shape[along], shape.has(along) ? dense_padding_size : 1);
  const bool pads_lines = is_matrix && type != element_type::mask;

  array laid_out;
  laid_out.row_major = row_major;
  laid_out.unshaped = shape[along] == 0 && (!is_matrix || shape[across] == 0);
  laid_out.view.type = type;
  laid_out.view.shape = shape;
  laid_out.view.strides[along] = 1;
  laid_out.view.strides[across] = is_matrix ? line : 0;
  laid_out.view.capacity =
      line * codegen::round_up(shape[across], pads_lines ? dense_padding_size : 1);
  return laid_out;
}

void replace(array& owned, array successor) {
  if (owned.memory.get() != successor.memory.get()) {
    runtime::ledger::get().give_up(owned.memory.get());
  }
  owned = std::move(successor);
}

array left_behind(const array& moved) {
  array empty = unshaped_array(moved.view.type, moved.view.shape.dimensions, moved.row_major);
  empty.memory = moved.memory;
  return empty;
}

array leading(const array& vector, std::size_t size) {
  const codegen::shape shape = codegen::shape::vector(size);
  array some = size == 0 ? lay_out(vector.view.type, shape, true) : vector;
  some.view.shape = shape;
  some.context = vector.context;
  return some;
}

array allocate(element_type type, const domain& where, bool row_major, contents initial) {
  array fresh = lay_out(type, where.shape, row_major);
  if (where.shape.empty()) return fresh;
  fresh.context = &context_or_current(where.context);
  const runtime::queue& queue = queue_of(*fresh.context);
  if (type == element_type::f64 && !queue.device().has_fp64) {
    runtime::throw_missing_fp64(concat("allocating ", describe(where.shape), " of double"),
                                queue.device());
  }
  const std::size_t bytes = fresh.view.capacity * bits_of(type) / 8;
  fresh.memory = queue.allocate(bytes);
  fresh.view.buffer = fresh.memory.get();
  if (initial == contents::zero || fresh.view.capacity != where.shape.entries()) {
    queue.zero(fresh.view.buffer, bytes);
  }
  return fresh;
}

}  // namespace viennacl::ext::bridge
