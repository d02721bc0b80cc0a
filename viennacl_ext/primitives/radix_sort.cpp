#include "viennacl_ext/primitives/radix_sort.hpp"

#include <array>
#include <bit>

#include "viennacl_ext/primitives/routines.hpp"

namespace viennacl::ext::primitives {
namespace {

constexpr std::size_t digit_bits = 8;

/// sort_move.cl takes 28 words of local memory for each work-item, and one for each digit.
launcher sort_launcher(runtime::queue& queue) {
  const std::size_t words = queue.device().local_memory_bytes / sizeof(cl_uint);
  const std::size_t digits = std::size_t{1} << digit_bits;
  return launcher(queue, std::bit_floor((std::max(words, digits + 28) - digits) / 28));
}

}  // namespace

radix_sort::radix_sort(const bridge::array& order)
    : launch_(sort_launcher(bridge::queue_of(*order.context))),
      order_(order.view),
      codes_(codegen::element_type::u32, order.domain(), true),
      spares_(codegen::element_type::u32,
              {codegen::shape::vector(2 * codes_.get().view.capacity), order.context}, true) {}

void radix_sort::by_codes(std::size_t bits) {
  const std::size_t size = order_.shape.entries();
  const std::size_t run = launch_.on_cpu_form() ? 65536 : 16;
  const std::size_t groups = codegen::divide_up(size, run * launch_.group_size());
  const auto kernel = [&](std::string_view name) {
    return fixed_kernel{.name = name, .constants = {{{"RUN", run}, {"DIGITS", 1 << digit_bits}}}};
  };
  bridge::temporary counts(codegen::element_type::u32,
                           {codegen::shape::vector(groups << digit_bits), codes_.get().context},
                           true);
  const codegen::array_view& starts = counts.get().view;
  const std::array codes{codes_.get().view.buffer, spares_.get().view.buffer};
  std::array orders{order_, spares_.get().view};
  orders[1].offset = codes_.get().view.capacity;

  std::size_t from = 0;
  for (std::size_t shift = 0; shift < bits; shift += digit_bits, from = 1 - from) {
    launch_(kernel("primitives/sort_count"), groups, codes[from], size, shift, starts.buffer);
    scan(launch_.queue(), starts, false, starts);
    launch_(kernel("primitives/sort_move"), groups, codes[from], orders[from], size, shift,
            starts.buffer, codes[1 - from], orders[1 - from]);
  }
  if (from == 0) return;
  runtime::check(
      clEnqueueCopyBuffer(launch_.queue().get(), orders[1].buffer, order_.buffer,
                          orders[1].offset * sizeof(cl_uint), order_.offset * sizeof(cl_uint),
                          size * sizeof(cl_uint), 0, nullptr, nullptr),
      "sorting");
}

}  // namespace viennacl::ext::primitives
