#include "viennacl_ext/primitives/compaction.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "viennacl_ext/codegen/kernel_source.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::primitives {
namespace {

using namespace codegen;
using runtime::concat;

/// For each byte, the positions of its set bits, a byte each.
std::string bit_positions() {
  std::string table;
  for (unsigned byte = 0; byte < 256; ++byte) {
    std::uint64_t positions = 0;
    for (unsigned bit = 8; bit-- > 0;) {
      if ((byte >> bit & 1) != 0) positions = positions << 8 | bit;
    }
    table += concat(positions, byte % 8 == 7 ? ",\n" : ", ");
  }
  return table;
}

std::string emit_functions(element_type position, std::size_t group_size) {
  return fill_in(embedded_kernel("primitives/emit.cl"),
                 {{"P", type_name(position)}, {"table", group_size == 1 ? bit_positions() : ""}});
}

template <compaction Strategy>
std::string write_appending(const graph& values, const kernel_spec& spec, const tiling& form) {
  kernel_source source(values, spec, form);
  const auto list = static_cast<slot_id>(values.statement().first_attached());
  const slot_id bits = list - 1;
  // Overlap may have left each target a kernel of its own.
  if (values[spec.stores.back().destination].slot != bits) return write_map_with(source, "");

  source.read_back = bits;
  const element_type position = values.array(list).type;
  source.require(emit_functions(position, form.group_size()));
  const std::string line_words =
      spec.has(y_axis) ? concat("(", kernel_source::stride_name(bits, codegen::row), " >> 5)")
                       : "0";
  return write_map_with(source,
                        fill_in(embedded_kernel("primitives/append.cl"),
                                {{"P", type_name(position)},
                                 {"per_entry", Strategy == compaction::global_atomics ? "1" : "0"},
                                 {"bits", kernel_source::array_name(bits)},
                                 {"line_words", line_words},
                                 {"list", kernel_source::array_name(list)},
                                 {"count", kernel_source::array_name(list + 1)}}));
}

constexpr skeleton local_append{"local_atomics", choose_tiling, spread_tiles,
                                write_appending<compaction::local_atomics>};
constexpr skeleton global_append{"global_atomics", choose_tiling, spread_tiles,
                                 write_appending<compaction::global_atomics>};

void list_in_order(const array_view& bits, const list_storage& positions) {
  const launcher launch(bridge::queue_of(*positions.buffer().context));
  const bool is_matrix = bits.shape.has(codegen::column);
  const std::size_t columns = bits.shape[is_matrix ? codegen::column : codegen::row];
  const std::size_t pitch =
      is_matrix ? bits.strides[codegen::row] / word_bits : divide_up(columns, word_bits);
  const std::size_t words = pitch * (is_matrix ? bits.shape[codegen::row] : 1);
  // A single group needs no counts from others, which saves a launch.
  const std::size_t alone = launch.on_cpu_form() ? 8192 : 4 * launch.group_size();
  const std::size_t most_groups =
      (launch.on_cpu_form() ? 4 : 16) * launch.queue().device().compute_units;
  const std::size_t span =
      words <= alone ? words : round_up(divide_up(words, most_groups), launch.group_size());
  const std::size_t groups = divide_up(words, span);
  const auto counts = launch.queue().borrow(groups > 1 ? groups * sizeof(cl_ulong) : 0);
  for (int scatters = groups > 1 ? 0 : 1; scatters <= 1; ++scatters) {
    launch({"primitives/compact", scatters, positions.type(), positions.type(), element_type::u32,
            emit_functions},
           groups, bits.buffer, words, pitch, columns, span, counts.get(),
           positions.buffer().view.buffer, positions.capacity(), positions.count().view, faults{});
  }
}

}  // namespace

void prepare_for_positions(list_storage& positions, const bridge::domain& entries) {
  const element_type type = positions.type();
  const std::size_t value_bits = bits_of(type) - (is_signed_integer(type) ? 1 : 0);
  if (!is_integer(type)) throw argument_error("nonzero: a list of positions must hold integers");
  if (value_bits < 64 && entries.shape.entries() > std::size_t{1} << value_bits) {
    throw shape_error(concat("nonzero: ", describe(entries.shape),
                             " has more entries than a list of ", type_name(type), " can number"));
  }
  positions = positions.shaped_for("nonzero", entries);
}

void run_and_compact(bridge::statement& work, const bridge::array& bits,
                     const list_storage& positions, compaction strategy) {
  bridge::array entries = positions.buffer();
  entries.view.capacity = positions.capacity();  // For the kernel to see.
  const std::size_t size = bits.view.shape.entries();
  // Atomics count in 32 bits, and fill the list while the operands are still being read.
  if (strategy == compaction::ordered || size == 0 || size > std::numeric_limits<cl_uint>::max() ||
      work.touches(entries)) {
    work.run();
    if (size == 0) return positions.clear();
    return runtime::in_groups_that_fit([&] { list_in_order(bits.view, positions); });
  }
  const bridge::array count = positions.count();
  work.run(strategy == compaction::global_atomics ? global_append : local_append,
           {&entries, &count});
}

}  // namespace viennacl::ext::primitives
