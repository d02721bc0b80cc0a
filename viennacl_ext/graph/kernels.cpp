#include "viennacl_ext/graph/kernels.hpp"

#include <algorithm>

#include "viennacl_ext/primitives/routines.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::graphs {
namespace {

constexpr std::size_t wide_flag = 1, signed_flag = 2, floating_flag = 4;

template <class T>
std::vector<T> read_run(bridge::context_pointer context, cl_mem buffer, std::size_t first,
                        std::size_t count) {
  std::vector<T> run(count);
  if (count == 0) return run;
  bridge::queue_of(*context).read(buffer, {first * sizeof(T), count * sizeof(T)}, run.data());
  return run;
}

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
  if (!view.shape.empty()) primitives::scan(launch_, view, inclusive, view);
}

std::vector<long double> read_numbers(bridge::context_pointer context,
                                      const codegen::array_view& numbers, std::size_t first,
                                      std::size_t count) {
  const auto read_as = [&]<class T>(T /*example*/) {
    const std::vector<T> run = read_run<T>(context, numbers.buffer, first, count);
    return std::vector<long double>(run.begin(), run.end());
  };
  switch (numbers.type) {
    case element_type::i32: return read_as(std::int32_t{});
    case element_type::u32: return read_as(std::uint32_t{});
    case element_type::i64: return read_as(std::int64_t{});
    case element_type::u64: return read_as(std::uint64_t{});
    case element_type::f32: return read_as(float{});
    default: return read_as(double{});
  }
}

long double read_number(const bridge::array& numbers, std::size_t at) {
  return read_numbers(numbers.context, numbers.view, at, 1).front();
}

std::vector<std::int32_t> read_indices(const bridge::array& indices, std::size_t count) {
  return read_run<std::int32_t>(indices.context, indices.view.buffer, 0, count);
}

std::optional<std::size_t> reported_place(const bridge::array& word) {
  const std::uint32_t complement = read_run<std::uint32_t>(word.context, word.view.buffer, 0, 1)[0];
  return complement == 0 ? std::nullopt : std::optional<std::size_t>(~complement);
}

void throw_nan(std::string_view operation, const entry_arrays& entries, std::size_t entry) {
  const auto end_in = [&](cl_mem ends) {
    return read_run<std::int32_t>(entries.context, ends, entry, 1).front();
  };
  throw argument_error(runtime::concat(operation, ": the weight of entry ", entry, ", from vertex ",
                                       end_in(entries.source), " to ", end_in(entries.destination),
                                       ", is NaN"));
}

}  // namespace viennacl::ext::graphs
