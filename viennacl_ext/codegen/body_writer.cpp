#include "viennacl_ext/codegen/body_writer.hpp"

#include <algorithm>

#include "viennacl_ext/codegen/mask_stage.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

std::vector<point> unrolled_points(const tiling& form) {
  std::vector<point> points;
  for (std::size_t y = 0; y < form[y_axis].unroll; ++y) {
    for (std::size_t x = 0; x < form[x_axis].unroll; ++x) {
      points.push_back({x * form[x_axis].width, y});
    }
  }
  return points;
}

body_writer::body_writer(kernel_source& source, phase where, std::size_t width)
    : source_(source),
      values_(source.values),
      spec_(source.spec),
      phase_(where),
      lanes_(where == phase::terms ? spec_.lanes : x_axis),
      width_(width) {}

std::string body_writer::variable(const std::string& type, const std::string& expression) {
  const auto [entry, added] =
      variables_.try_emplace(type + expression, concat("v", variables_.size()));
  if (added) write(concat("const ", type, " ", entry->second, " = ", expression, ";\n"));
  return entry->second;
}

// Values

bool body_writer::varies_along_lanes(value_id id) const {
  return width_ > 1 && (values_[id].axes & only(spec_.axes[lanes_])) != 0;
}

std::string body_writer::packet(value_id id, point at) {
  std::string computed = natural(id, at);
  if (width_ == 1 || varies_along_lanes(id)) return computed;
  const element_type type = values_[id].type;
  return concat("(", type_name(type, width_), ")(", type == element_type::mask ? "-" : "", computed,
                ")");
}

/// A packet if the value varies along the lanes, else a scalar.
std::string body_writer::natural(value_id id, point at) {
  const value& wanted = values_[id];
  if (wanted.kind == value_kind::argument) return kernel_source::argument_name(id);
  if (wanted.kind == value_kind::constant) {
    return concat("(", type_name(wanted.type), ")", wanted.literal);
  }
  for (const tile_axis axis : {x_axis, y_axis}) {
    if ((wanted.axes & only(spec_.axes[axis])) == 0) at[axis] = 0;
  }
  std::string& name = computed_[{id, at}];
  if (name.empty()) {
    name = variable(type_name(wanted.type, varies_along_lanes(id) ? width_ : 1), compute(id, at));
  }
  return name;
}

std::string body_writer::compute(value_id id, point at) {
  const value& wanted = values_[id];
  if (wanted.kind == value_kind::apply) return apply(id, at);
  if (wanted.kind == value_kind::reduce) {
    return load_packet(varies_along_lanes(id) ? width_ : 1, kernel_source::totals_name(id),
                       "total");
  }
  return wanted.type == element_type::mask ? load_mask(id, at) : load_numbers(id, at);
}

std::string body_writer::apply(value_id id, point at) {
  const value& call = values_[id];
  const std::size_t width = varies_along_lanes(id) ? width_ : 1;
  const element_type operand = values_[call.inputs.back()].type;
  std::vector<std::string> inputs;
  for (const value_id input : call.inputs) {
    inputs.push_back(width == 1 ? natural(input, at) : packet(input, at));
    if (values_[input].type == element_type::mask) {
      inputs.back() = condition_for(operand, width, inputs.back());
    }
  }
  return call_text(*call.function, call.type, operand, width, inputs);
}

// Addresses

std::array<std::string, 3> body_writer::position(point at) const {
  const auto shifted = [&](tile_axis axis) {
    return at[axis] == 0 ? axis_name(axis) : concat(axis_name(axis), " + ", at[axis]);
  };
  return {shifted(x_axis), shifted(y_axis), axis_name(z_axis)};
}

std::string body_writer::clamped(tile_axis axis, point at) const {
  if (axis == z_axis || at[axis] == 0) return axis_name(axis);
  return concat("min(", position(at)[axis], ", ", axis_name(axis), "_last)");
}

std::string body_writer::coordinate(tile_axis axis, point at) {
  return variable("ulong", concat(axis_name(axis), "_origin + ", clamped(axis, at)));
}

std::string body_writer::lanes_left(point at) {
  if (whole_packets_) return concat(width_);
  return variable("uint", concat(axis_name(lanes_), "_count - ", clamped(lanes_, at)));
}

/// Of an entry in its array or, for a mask, of its word.
std::string body_writer::index(value_id load, point at) {
  const value& array = values_[load];
  const bool in_words = array.type == element_type::mask;
  std::string sum;
  for (const dimension along : all_dimensions) {
    if (array.along[along] == no_axis) continue;
    sum += concat(sum.empty() ? "" : " + ", coordinate(spec_.name_of(array.along[along]), at));
    if (passes_stride(values_.array(array.slot), along)) {
      const std::string stride = kernel_source::stride_name(array.slot, along);
      sum += in_words ? concat(" * (", stride, " / 32)") : " * " + stride;
    } else if (in_words) {
      sum += " / 32";
    }
  }
  return sum.empty() ? "0" : sum;
}

std::string body_writer::lane_stride(value_id load) const {
  const axis_id lanes = spec_.axes[lanes_];
  if (values_.contiguous_axis(load) == lanes) return "1";
  return kernel_source::stride_name(values_[load].slot,
                                    values_[load].along[row] == lanes ? row : column);
}

// Numbers

/// GPU compilers issue one wide access only through a packet pointer. A CPU gains nothing from it,
/// and may be handed host memory of any alignment. Empty where it does not apply.
std::string body_writer::aligned_packet(value_id load, const std::string& index) const {
  const value& array = values_[load];
  if (source_.form.group_size() == 1 || !values_.array(array.slot).aligned) return "";
  return concat("*(__global ", type_name(array.type, width_), "*)&",
                kernel_source::array_name(array.slot), "[", index, "]");
}

std::string body_writer::helper(std::string_view name, element_type type) {
  source_.require(fill_in(embedded_kernel(concat("functions/", name, ".cl")),
                          {{"S", type_name(type)}, {"N", concat(width_)}}));
  return concat(name, "_", type_name(type, width_));
}

/// Only for arrays that the loop reads once: the others are in the cache already.
void body_writer::prefetch(value_id load, const std::string& index) {
  const value& array = values_[load];
  if (source_.form.prefetch_bytes == 0 || array.axes != axes_in(spec_.axes)) return;
  source_.require(std::string(embedded_kernel("functions/cache_control.cl")));
  std::string ahead = concat(source_.form.prefetch_bytes * 8 / bits_of(array.type));
  if (phase_ == phase::terms &&
      lanes_ == x_axis) {  // A run reads many lines; fetch the next run's.
    ahead = "Z_RUN * " + kernel_source::stride_name(
                             array.slot, array.along[row] == spec_.axes[z_axis] ? row : column);
  }
  write(concat("PREFETCH(", kernel_source::array_name(array.slot), " + ", index, " + ", ahead,
               ");\n"));
}

std::string body_writer::load_numbers(value_id id, point at) {
  const std::string array = kernel_source::array_name(values_[id].slot);
  const std::string first = index(id, at);
  if (!varies_along_lanes(id)) return load_packet(1, array, first);

  const std::string stride = lane_stride(id);
  std::string whole = aligned_packet(id, first);
  if (whole.empty()) whole = load_packet(width_, array, first);
  if (stride == "1") prefetch(id, first);
  if (stride == "1" && (whole_packets_ || values_.array(values_[id].slot).aligned)) return whole;
  const std::string count = lanes_left(at);
  const std::string gathered = concat(helper("gather", values_[id].type), "(&", array, "[", first,
                                      "], ", stride, ", ", count, ")");
  return stride == "1" ? concat(count, " >= ", width_, " ? ", whole, " : ", gathered) : gathered;
}

std::string body_writer::store_numbers(const store& stored, point at) {
  const value& destination = values_[stored.destination];
  const std::string array = kernel_source::array_name(destination.slot);
  const std::string result = packet(stored.value, at);
  const std::string first = index(stored.destination, at);
  if (width_ == 1) return store_packet(1, result, array, first);

  const std::string stride = lane_stride(stored.destination);
  const std::string count = lanes_left(at);
  std::string scattered = concat(helper("scatter", destination.type), "(", result, ", &", array,
                                 "[", first, "], ", stride, ", ", count, ");\n");
  if (stride != "1") return scattered;
  if (source_.form.streams) {
    source_.require(std::string(embedded_kernel("functions/cache_control.cl")));
    const std::string address = concat("&", array, "[", first, "]");
    return concat("if (", count, " >= ", width_, " && (size_t)", address, " % sizeof(",
                  type_name(destination.type, width_), ") == 0) STREAM(", result, ", (__global ",
                  type_name(destination.type, width_), "*)", address, ");\nelse ", scattered);
  }
  const std::string aligned = aligned_packet(stored.destination, first);
  const std::string whole = aligned.empty() ? store_packet(width_, result, array, first)
                                            : concat(aligned, " = ", result, ";\n");
  return concat("if (", count, " >= ", width_, ") ", whole, "else ", scattered);
}

// Masks

body_writer::bit_address body_writer::locate_bit(value_id id, point at) {
  if (std::ranges::count(source_.staged(phase_), id) == 0) {
    const std::string along = coordinate(spec_.name_of(values_.contiguous_axis(id)), at);
    return {kernel_source::array_name(values_[id].slot), index(id, at),
            concat("(uint)", along, " % 32")};
  }
  // Points on other lines are a constant away, which costs no address arithmetic.
  const mask_stage stage(values_, spec_, source_.form, id);
  const std::string words = variable("SHARED uint*", concat(kernel_source::stage_name(id, phase_),
                                                            " + ", stage.word_index(position(at))));
  return {words, concat(stage.line_offset(at)), stage.bit_index(position(at))};
}

std::string body_writer::load_mask(value_id id, point at) {
  const auto [words, word, bit] = locate_bit(id, at);
  const std::size_t width = varies_along_lanes(id) ? width_ : 1;
  if (width == 1 || values_.contiguous_axis(id) != spec_.axes[lanes_]) {
    return concat("(", load_packet(width, words, word), " & ", variable("uint", "1u << " + bit),
                  ") != 0");
  }
  // A CPU tests all lanes at once against a shifted pattern; a GPU tests constant bits one by one.
  const std::string type = type_name(element_type::u32, width);
  if (source_.form.group_size() == 1) {
    return concat("(", load_packet(1, words, word), " & ",
                  variable(type, concat(lane_bits(width), " << ", bit)), ") != 0");
  }
  return concat("(", load_packet(1, words, word), " >> ", bit, " & ",
                variable(type, lane_bits(width)), ") != 0");
}

bool body_writer::has_word_form(value_id id) const {
  const value& mask = values_[id];
  if (mask.type != element_type::mask) return false;
  if (mask.kind == value_kind::load || mask.kind == value_kind::bernoulli) {
    return values_.contiguous_axis(id) == spec_.axes[lanes_];
  }
  return mask.function && !mask.function->word_text.empty() &&
         std::ranges::all_of(mask.inputs, [this](value_id input) { return has_word_form(input); });
}

/// The 32 bits of a mask that start at `at`.
std::string body_writer::word(value_id id, point at) {
  if (!has_word_form(id)) return pack(id, at);
  const value& mask = values_[id];
  if (mask.kind != value_kind::apply) {
    const bit_address first = locate_bit(id, at);
    return variable("uint", load_packet(1, first.words, first.word));
  }
  std::array<std::string, 3> inputs;
  std::ranges::transform(mask.inputs, inputs.begin(),
                         [&](value_id input) { return word(input, at); });
  return variable("uint", fill_in(mask.function->word_text,
                                  {{"0", inputs[0]}, {"1", inputs[1]}, {"2", inputs[2]}}));
}

std::string body_writer::pack(value_id id, point at) {
  const std::string type = type_name(element_type::u32, width_);
  const std::string pattern = variable(type, lane_bits(width_));
  std::string bits;
  for (std::size_t first = 0; first < word_bits; first += width_) {
    const std::string lanes = packet(id, {at[x_axis] + first, at[y_axis]});
    bits = variable(type, concat(bits, bits.empty() ? "" : " | ", "(as_", type, "(", lanes, ") & ",
                                 pattern, " << ", first, ")"));
  }
  for (std::size_t half = width_ / 2; half > 0; half /= 2) {
    bits = variable(type_name(element_type::u32, half), concat(bits, ".lo | ", bits, ".hi"));
  }
  return bits;
}

std::string body_writer::store_bits(const store& stored, point at) {
  if (at[x_axis] != 0) return "";  // The first point stores the work-item's whole word.
  const std::string bits = word(stored.value, at);
  const std::string inside =
      variable("uint", concat("~0u >> (32 - min(", lanes_left(at), ", 32u))"));
  return store_packet(1, concat(bits, " & ", inside),
                      kernel_source::array_name(values_[stored.destination].slot),
                      index(stored.destination, at));
}

// Results

void body_writer::store_results(const std::vector<point>& points) {
  // All loads precede all stores: a target may be an operand, and loads then overlap in time.
  std::string stores;
  for (const point at : points) {
    std::string lines;
    for (const store& stored : spec_.stores) {
      const bool bits = values_[stored.destination].type == element_type::mask;
      lines += bits ? store_bits(stored, at) : store_numbers(stored, at);
    }
    if (at == point{} || lines.empty()) {
      stores += lines;
      continue;
    }
    const auto [x, y, z] = position(at);
    stores += fill_in("if ($x < x_count && $y < y_count) {\n  $lines;\n}\n",
                      {{"x", x}, {"y", y}, {"lines", lines}});
  }
  write(stores);
}

}  // namespace viennacl::ext::codegen
