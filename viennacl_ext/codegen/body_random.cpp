// How a loop body generates random bits and numbers.

#include <algorithm>

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

/// Generates `calls` blocks once, and names the array that holds a packet for each of their
/// entries. They are `consecutive` along the lanes from `at` on, or else each lane's own.
std::string body_writer::random_blocks(value_id id, point at, std::size_t calls, bool consecutive) {
  const value& bits = values_[id];
  std::string blocks = concat("random", id, "_", at[x_axis], "_", at[y_axis]);
  if (!generated_.insert(blocks).second) return blocks;

  const std::size_t block = block_bits / bits_of(bits.type);
  const std::string counter_type = type_name(element_type::u64, calls);
  const std::string columns = consecutive
                                  ? concat(coordinate(lanes_, at), " + convert_", counter_type, "(",
                                           lane_indices(calls), ") * ", block)
                                  : coordinates(bits.along[column], at, calls);
  const std::string rows = coordinates(bits.along[row], at, calls);
  const std::string examples = coordinates(bits.along[batch], at, calls);
  source_.helper("philox", element_type::u32, calls);
  std::string generate =
      source_.helper("random_block", integer_type(bits_of(bits.type) / 8, false), calls);
  if (is_floating(bits.type)) generate = source_.helper("normal_block", bits.type, calls);
  write(concat(type_name(bits.type, calls), " ", blocks, "[", block, "];\n", generate, "(", blocks,
               ", passed.", kernel_source::argument_name(id), ", (", columns, ") / ", block, ", ",
               rows, ", ", examples, ");\n"));
  return blocks;
}

/// A packet along the columns, which holds one or more whole blocks.
std::string body_writer::packet_of_blocks(value_id id, point at) {
  const element_type type = values_[id].type;
  const tiling& form = source_.form;
  const std::size_t width = width_of(id);
  const std::size_t block = block_bits / bits_of(type);
  // A CPU's map fills its vectors with the blocks of several packets.
  const bool joins_packets = !spec_.has(z_axis) && form.group_size() == 1;
  const std::size_t span = width * (joins_packets ? std::min(form[x_axis].unroll, block) : 1);
  const std::size_t skipped = joins_packets ? at[x_axis] % span : 0;
  const std::size_t calls = span / block;
  const std::string blocks = random_blocks(id, {at[x_axis] - skipped, at[y_axis]}, calls, true);

  // From single lanes of more than two vectors, a CPU's compiler makes a long chain of shuffles.
  if (joins_packets && block > 2) {
    std::vector<std::string> parts;
    for (std::size_t entry = 0; entry < block; ++entry) {
      parts.push_back(
          lanes_of(concat(blocks, "[", entry, "]"), calls, skipped / block, width / block));
    }
    return interleaved(type, width, parts);
  }
  std::vector<std::string> lanes;
  for (std::size_t entry = skipped; entry < skipped + width; ++entry) {
    lanes.push_back(lane_of(concat(blocks, "[", entry % block, "]"), calls, entry / block));
  }
  return packet_of(type, lanes);
}

/// A block serves adjacent columns, which lanes or points share if they can.
std::string body_writer::random_entries(value_id id, point at) {
  const value& bits = values_[id];
  const tiling& form = source_.form;
  const std::size_t width = width_of(id);
  const std::size_t block = block_bits / bits_of(bits.type);
  if (bits.along[column] == spec_.axes[lanes_] && width >= block) return packet_of_blocks(id, at);

  const bool is_map = !spec_.has(z_axis);  // Only there are x and y multiples of their unrolling.
  if (is_map && bits.along[column] == spec_.axes[y_axis] && form[y_axis].unroll % block == 0) {
    const std::size_t entry = at[y_axis] % block;
    return concat(random_blocks(id, {at[x_axis], at[y_axis] - entry}, width, false), "[", entry,
                  "]");
  }

  const std::string blocks = random_blocks(id, at, width, false);
  const std::string type = type_name(integer_type(bits_of(bits.type) / 8, false), width);
  const std::string wanted = variable(
      type,
      concat("convert_", type, "(", coordinates(bits.along[column], at, width), ") % ", block));
  std::string chosen;
  for (std::size_t entry = 1; entry < block; ++entry) {
    chosen += concat(wanted, " == ", entry, " ? ", blocks, "[", entry, "] : ");
  }
  return concat(chosen, blocks, "[0]");
}

}  // namespace viennacl::ext::codegen
