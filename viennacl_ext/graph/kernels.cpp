#include "viennacl_ext/graph/kernels.hpp"

#include <algorithm>

#include "viennacl_ext/primitives/routines.hpp"

namespace viennacl::ext::graphs {
namespace {

constexpr std::size_t wide_flag = 1, signed_flag = 2, floating_flag = 4;

}  // namespace

std::size_t kind_of(element_type weight) {
  return (bits_of(weight) == 64 ? wide_flag : 0) + (is_signed_integer(weight) ? signed_flag : 0) +
         (is_floating(weight) ? floating_flag : 0);
}

graph_launcher::graph_launcher(bridge::context_pointer context)
    : context_(&bridge::context_or_current(context)), launch_(bridge::queue_of(*context_)) {}

std::size_t graph_launcher::groups_for(std::size_t items) const {
  if (!launch_.on_cpu_form()) return codegen::divide_up(items, launch_.group_size());
  return std::min(codegen::divide_up(items, 1024), 32 * launch_.queue().device().compute_units);
}

primitives::fixed_kernel graph_launcher::kernel(std::string_view name, primitives::constant first,
                                                primitives::constant second) const {
  return {
      .name = name,
      .includes = {"functions/cache_control", "graph/loops", "graph/weights", "graph/union_find"},
      .constants = {{{"CHUNK", chunk()},
                     {"SAMPLES", samples},
                     {"DETECTS_RACES", launch_.queue().device().checks_kernels() ? 1U : 0U},
                     {"WIDE", wide_flag},
                     {"SIGNED", signed_flag},
                     {"FLOATING", floating_flag},
                     first,
                     second}}};
}

bridge::temporary graph_launcher::borrow(std::size_t size, element_type type) const {
  return {type, {codegen::shape::vector(size), context_}, true};
}

bridge::temporary graph_launcher::borrow_zeros(std::size_t size, element_type type) const {
  bridge::temporary zeros = borrow(size, type);
  const codegen::array_view& view = zeros.get().view;
  if (size > 0) launch_.queue().zero(view.buffer, view.capacity * bits_of(type) / 8);
  return zeros;
}

bridge::array graph_launcher::allocate(std::size_t size, element_type type) const {
  return bridge::allocate(type, {codegen::shape::vector(size), context_}, true,
                          bridge::contents::unset);
}

void graph_launcher::scan_in_place(const bridge::array& counts, bool inclusive) const {
  codegen::array_view view = counts.view;
  view.type = element_type::u32;
  if (!view.shape.empty()) primitives::scan(launch_.queue(), view, inclusive, view);
}

}  // namespace viennacl::ext::graphs
