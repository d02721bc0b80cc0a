// How a loop body generates random bits and numbers.

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

std::string body_writer::random_entries(value_id id, point at) {
  const value& bits = values_[id];
  const std::size_t width = width_of(id);
  const std::size_t block = block_bits / bits_of(bits.type);
  const auto blocks_at = [&](point first) {
    return concat("random", id, "_", first[x_axis], "_", first[y_axis]);
  };
  // A map's y is a multiple of its unrolling, so points along the columns can share blocks.
  const bool points_share = !spec_.has(z_axis) && bits.along[column] == spec_.axes[y_axis] &&
                            source_.form[y_axis].unroll % block == 0;
  if (points_share && at[y_axis] % block != 0) {
    const point first{at[x_axis], at[y_axis] / block * block};
    natural(id, first);
    return concat(blocks_at(first), "[", at[y_axis] % block, "]");
  }
  // So can lanes along the columns; any others need one each.
  const bool lanes_share = width >= block && bits.along[column] == spec_.axes[lanes_];
  const std::size_t calls = lanes_share ? width / block : width;
  const std::string counter_type = type_name(element_type::u64, calls);
  const std::string columns = variable(
      counter_type, lanes_share ? concat(coordinate(lanes_, at), " + convert_", counter_type, "(",
                                         lane_indices(calls), ") * ", block)
                                : coordinates(bits.along[column], at, calls));
  const std::string rows = coordinates(bits.along[row], at, calls);
  const std::string examples = coordinates(bits.along[batch], at, calls);
  const element_type word = integer_type(bits_of(bits.type) / 8, false);
  source_.helper("philox", element_type::u32, calls);
  std::string generate = source_.helper("random_block", word, calls);
  if (is_floating(bits.type)) generate = source_.helper("normal_block", bits.type, calls);
  const std::string blocks = blocks_at(at);
  write(concat(type_name(bits.type, calls), " ", blocks, "[", block, "];\n", generate, "(", blocks,
               ", passed.", kernel_source::argument_name(id), ", ", columns, " / ", block, ", ",
               rows, ", ", examples, ");\n"));
  const auto entry = [&](std::size_t index) { return concat(blocks, "[", index, "]"); };

  if (points_share) return entry(0);
  if (lanes_share) {
    std::vector<std::string> lanes;
    for (std::size_t lane = 0; lane < width; ++lane) {
      lanes.push_back(lane_of(entry(lane % block), calls, lane / block));
    }
    return packet_of(bits.type, lanes);
  }
  const std::string type = type_name(word, width);
  const std::string wanted = variable(type, concat("convert_", type, "(", columns, ") % ", block));
  std::string chosen;
  for (std::size_t index = 1; index < block; ++index) {
    chosen += concat(wanted, " == ", index, " ? ", entry(index), " : ");
  }
  return chosen + entry(0);
}

}  // namespace viennacl::ext::codegen
