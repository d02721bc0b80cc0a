// How a loop body loads and stores numbers.

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

namespace {

bool packets_are_aligned(const graph& values, value_id load, std::size_t width) {
  const array_traits& array = values.array(values[load].slot);
  return array.aligned && (array.type != element_type::mask || width <= block_bits / word_bits);
}

}  // namespace

/// GPU compilers issue one wide access only through a packet pointer. A CPU gains nothing from it,
/// and may be handed host memory of any alignment. Empty where it does not apply.
std::string body_writer::aligned_packet(value_id load, const std::string& index) const {
  const value& array = values_[load];
  if (source_.form.group_size() == 1 || !packets_are_aligned(values_, load, width_)) return "";
  return concat("*(__global ", type_name(array.type, width_), "*)&",
                kernel_source::array_name(array.slot), "[", index, "]");
}

std::string body_writer::address(value_id load, point at) {
  return concat("&", kernel_source::array_name(values_[load].slot), "[", index(load, at), "]");
}

/// Only for arrays that the loop reads once: the others are in the cache already.
void body_writer::prefetch(value_id load, const std::string& index) {
  const value& array = values_[load];
  if (source_.form.prefetch_bytes == 0 || array.axes != axes_in(spec_.axes)) return;
  source_.require(std::string(embedded_kernel("functions/cache_control.cl")));
  std::string ahead = concat(source_.form.prefetch_bytes * 8 / bits_of(array.type));
  // A run across the lanes reads many lines; fetch the next run's.
  if (phase_ == phase::terms && lanes_ == x_axis) {
    ahead = "Z_RUN * " + kernel_source::stride_name(
                             array.slot, array.along[row] == spec_.axes[z_axis] ? row : column);
  }
  write(concat("PREFETCH(", kernel_source::array_name(array.slot), " + ", index, " + ", ahead,
               ");\n"));
}

std::string body_writer::load_numbers(value_id id, point at) {
  const tiling& form = source_.form;
  if (varies_along_lanes(id) && lanes_ == x_axis && !spec_.has(z_axis) && spec_.has(y_axis) &&
      values_.contiguous_axis(id) == spec_.axes[y_axis] && form[y_axis].unroll == width_) {
    return load_transposed(id, at);
  }
  const std::string array = kernel_source::array_name(values_[id].slot);
  const std::string first = index(id, at);
  if (!varies_along_lanes(id)) return load_packet(1, array, first);

  const std::string stride = lane_stride(id);
  std::string whole = aligned_packet(id, first);
  if (whole.empty()) whole = load_packet(width_, array, first);
  if (stride == "1") prefetch(id, first);
  if (stride == "1" && whole_packets_) return whole;
  const bool reads_padding = stride == "1" && packets_are_aligned(values_, id, width_);
  if (reads_padding && !form.blanks_padding) return whole;
  const std::string count = lanes_left(at);
  if (reads_padding) {
    return concat(source_.helper("blank_padding", values_[id].type, width_), "(", whole, ", ",
                  count, ")");
  }
  // A GPU loads such a packet lane by lane anyway. Only a reduction's loop gains from a branch.
  if (stride == "1" && form.group_size() > 1 && !spec_.has(z_axis)) {
    return concat(source_.helper("load_lanes", values_[id].type, width_), "(", address(id, at),
                  ", ", count, ")");
  }
  const std::string gathered = concat(source_.helper("gather", values_[id].type, width_), "(",
                                      address(id, at), ", ", stride, ", ", count, ")");
  return stride == "1" ? concat(count, " >= ", width_, " ? ", whole, " : ", gathered) : gathered;
}

/// Loads a square block in packets along y, and turns it in registers. A GPU's hold single lanes.
/// On a CPU, each round of taking the even and the odd lanes apart moves one bit of the lane's
/// number into the packet's.
std::string body_writer::load_transposed(value_id id, point at) {
  const element_type type = values_[id].type;
  std::vector<std::string> packets;
  lanes_ = y_axis;
  for (std::size_t line = 0; line < width_; ++line) {
    std::string& loaded = packets_along_y_[{id, at[x_axis] + line}];
    if (loaded.empty()) {
      loaded = variable(type_name(type, width_), load_numbers(id, {at[x_axis] + line, 0}));
    }
    packets.push_back(loaded);
  }
  lanes_ = x_axis;
  if (source_.form.group_size() > 1) {
    std::string lanes;
    for (const std::string& packet : packets) {
      lanes += concat(lanes.empty() ? "" : ", ", "LANE(", type_name(type), ", ", packet, ", ",
                      at[y_axis], ")");
    }
    return concat("(", type_name(type, width_), ")(", lanes, ")");
  }
  for (std::size_t round = 1; round < width_; round *= 2) {
    std::vector<std::string> turned;
    for (const std::string_view half : {".even", ".odd"}) {
      for (std::size_t pair = 0; pair < width_; pair += 2) {
        turned.push_back(variable(type_name(type, width_),
                                  concat("(", type_name(type, width_), ")(", packets[pair], half,
                                         ", ", packets[pair + 1], half, ")")));
      }
    }
    packets = std::move(turned);
  }
  return packets[at[y_axis]];
}

std::string body_writer::store_numbers(const store& stored, point at) {
  const value& destination = values_[stored.destination];
  const std::string array = kernel_source::array_name(destination.slot);
  const std::string result = packet(stored.value, at);
  if (source_.form.collects_lines) {
    return concat("*(SHARED ", type_name(destination.type, width_), "*)&",
                  kernel_source::collected_name(destination.slot), "[", place_in_tile(at),
                  "] = ", result, ";\n");
  }
  const std::string first = index(stored.destination, at);
  if (width_ == 1) return store_packet(1, result, array, first);

  const std::string stride = lane_stride(stored.destination);
  const std::string count = lanes_left(at);
  const std::string to = address(stored.destination, at);
  std::string scattered = concat(source_.helper("scatter", destination.type, width_), "(", result,
                                 ", ", to, ", ", stride, ", ", count, ");\n");
  if (stride != "1") return scattered;
  if (source_.form.streams) {
    source_.require(std::string(embedded_kernel("functions/cache_control.cl")));
    return concat("if (", count, " >= ", width_, " && (size_t)", to, " % sizeof(",
                  type_name(destination.type, width_), ") == 0) STREAM(", result, ", (__global ",
                  type_name(destination.type, width_), "*)", to, ");\nelse ", scattered);
  }
  const std::string aligned = aligned_packet(stored.destination, first);
  const std::string whole = aligned.empty() ? store_packet(width_, result, array, first)
                                            : concat(aligned, " = ", result, ";\n");
  return concat("if (", count, " >= ", width_, ") ", whole, "else ", scattered);
}

/// The entries at a packet of offsets from the start of an array of numbers or bits.
std::string body_writer::look_up(value_id id, const std::string& offsets,
                                 const std::string& skipped) {
  const value& entry = values_[id];
  const std::size_t width = width_of(id);
  const auto call = [&](element_type type, const std::string& at) {
    return concat(source_.helper("look_up", type, width), "(",
                  kernel_source::array_name(entry.slot), ", ", at, ", ", skipped, ")");
  };
  if (entry.type != element_type::mask) return call(entry.type, offsets);
  const std::string bits =
      variable(type_name(element_type::i64, width),
               concat(offsets, " + (long)", kernel_source::shift_name(entry.slot)));
  return concat("(", call(element_type::u32, bits + " >> 5"), " >> convert_",
                type_name(element_type::u32, width), "(", bits, " & 31) & 1) != 0");
}

std::string body_writer::gather(value_id id, point at) {
  const value& entry = values_[id];
  std::string offsets;
  std::string skipped;
  dimension along = row;
  for (const value_id input : entry.inputs) {
    const std::string index = in_width_of(id, input, at);
    offsets += concat(along == row ? "" : " + ", index);
    if (passes_stride(values_.array(entry.slot), along)) {
      offsets += " * " + kernel_source::stride_name(entry.slot, along);
    }
    skipped += concat(along == row ? "" : " | ", index);
    along = column;
  }
  return look_up(id, offsets, skipped);
}

}  // namespace viennacl::ext::codegen
