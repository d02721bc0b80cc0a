#include "viennacl_ext/primitives/routines.hpp"

#include <algorithm>

#include "viennacl_ext/codegen/view_geometry.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"
#include "viennacl_ext/primitives/radix_sort.hpp"

namespace viennacl::ext::primitives {
namespace {

using codegen::array_view;
using codegen::divide_up;
using codegen::element_type;

bool can_be_read(const bridge::array* source, element_type type, const bridge::array& target) {
  return source && source->view.type == type && source->view.contiguous() == codegen::row &&
         !shares_words(source->view) && !overlap(source->view, target.view, 1);
}

}  // namespace

void bind_computed(codegen::operand_list& operands, const codegen::argument& identity,
                   std::string_view name, element_type type, const bridge::domain& where,
                   const bridge::assignable& value) {
  auto known = std::ranges::find(operands.computed, identity, &codegen::computed_array::identity);
  if (known == operands.computed.end()) {
    codegen::computed_array added{identity, name, bridge::lay_out(type, where.shape, true).view,
                                  nullptr};
    if (operands.runs_routines && !where.shape.empty()) {
      const auto result = std::make_shared<bridge::temporary>(type, where, true);
      value.assign_to(result->get());
      added = {identity, name, result->get().view, result};
    }
    known = operands.computed.insert(known, std::move(added));
  }
  operands.arrays.push_back(known->view);
}

bool can_take_directly(bridge::array& target, element_type type, const bridge::domain& where) {
  if (target.view.type != type || where.shape.empty()) return false;
  if (target.unshaped) target = bridge::allocate(type, where, true, bridge::contents::unset);
  bridge::common_context("assignment", target.context, where.context);
  return target.view.shape == where.shape && target.view.contiguous() == codegen::row;
}

laid_out_input::laid_out_input(const routine_input& input, element_type type,
                               const bridge::array& target) {
  if (can_be_read(input.in_memory, type, target)) {
    view_ = input.in_memory->view;
    return;
  }
  bridge::array& copy =
      copy_.emplace(type, bridge::domain{input.domain.shape, target.context}, true).get();
  input.value.assign_to(copy);
  view_ = copy.view;
}

void scan(runtime::queue& queue, const array_view& terms, bool inclusive, const array_view& sums) {
  enum { add_up, scan_inclusive, scan_exclusive };
  runtime::in_groups_that_fit([&] {
    const launcher launch(queue);
    const std::size_t size = sums.shape.entries();
    const std::size_t run = launch.on_cpu_form() ? 256 : 8;
    const std::size_t span = codegen::round_up(std::max<std::size_t>(divide_up(size, 1024), 8192),
                                               run * launch.group_size());
    const std::size_t groups = divide_up(size, span);
    const element_type type =
        sums.type == element_type::i64 ? element_type::u64 : sums.type;  // Wraps.
    const auto totals = launch.queue().borrow(groups * bits_of(type) / 8);
    const auto pass = [&](int mode) {
      launch({.name = "primitives/scan",
              .mode = mode,
              .a = type,
              .scanned = type,
              .constants = {{{"RUN", run}}}},
             groups, terms, sums, size, span, totals.get());
    };
    if (groups > 1) pass(add_up);
    pass(inclusive ? scan_inclusive : scan_exclusive);
  });
}

void scan(const routine_input& terms, bool inclusive, bridge::array& sums) {
  const bool direct = can_be_read(terms.in_memory, sums.view.type, sums);
  if (!direct) terms.value.assign_to(sums);
  scan(bridge::queue_of(*sums.context), direct ? terms.in_memory->view : sums.view, inclusive,
       sums.view);
}

void sort_order(const routine_input& keys, element_type key_type, bridge::array& order) {
  const laid_out_input source(keys, key_type, order);
  runtime::in_groups_that_fit([&] {
    const launcher launch(bridge::queue_of(*order.context));
    const std::size_t size = order.view.shape.entries();
    const int kind = is_floating(key_type) ? 2 : is_signed_integer(key_type) ? 1 : 0;
    const element_type code = codegen::integer_type(bits_of(key_type) / 8, false);
    radix_sort sort(order);
    for (std::size_t shift = 0; shift < bits_of(key_type); shift += 32) {
      launch({"primitives/sort_codes", kind, key_type, code},
             divide_up(size, launch.on_cpu_form() ? 65536 : 4 * launch.group_size()), source.view(),
             size, shift, sort.codes(), order.view);
      sort.by_codes(32);
    }
  });
}

void multiply(const sparse_rows& matrix, const routine_input& vector, bool is_mask,
              bridge::array& product) {
  matrix.require_current();
  const laid_out_input factors(vector, is_mask ? element_type::mask : product.view.type, product);
  runtime::in_groups_that_fit([&] {
    const launcher launch(bridge::queue_of(*product.context));
    const std::size_t rows = product.view.shape.entries();
    const std::size_t group_rows =
        launch.on_cpu_form() ? 256 : std::max<std::size_t>(launch.group_size() / 16, 1);
    launch(
        {"primitives/sparse_product", is_mask ? 1 : 0, matrix.weights.view.type, product.view.type},
        divide_up(rows, group_rows), matrix.starts.view.buffer, matrix.columns.view.buffer,
        matrix.weights.view.buffer, rows, factors.view(), product.view);
  });
}

}  // namespace viennacl::ext::primitives
