#include "viennacl_ext/codegen/body_writer.hpp"

#include "viennacl_ext/codegen/graph_queries.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

std::vector<point> unrolled_points(const tiling& form) {
  std::vector<point> points;
  for (std::size_t y = 0; y < form[y_axis].unroll; ++y) {
    for (std::size_t x = 0; x < form[x_axis].unroll; ++x) {
      points.push_back({x * form.packet_spacing(), y});
    }
  }
  return points;
}

body_writer::body_writer(kernel_source& source, phase where, tile_axis lanes, std::size_t width)
    : source_(source),
      values_(source.values),
      spec_(source.spec),
      phase_(where),
      lanes_(lanes),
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
  if (wanted.kind == value_kind::argument) return "passed." + kernel_source::argument_name(id);
  if (wanted.kind == value_kind::constant) {
    return concat("(", type_name(wanted.type), ")", wanted.literal);
  }
  if (wanted.kind == value_kind::address) {
    return wanted.stride_along == no_dimension
               ? kernel_source::array_name(wanted.slot)
               : kernel_source::stride_name(wanted.slot, wanted.stride_along);
  }
  for (const tile_axis axis : {x_axis, y_axis}) {
    if ((wanted.axes & only(spec_.axes[axis])) == 0) at[axis] = 0;
  }
  std::string& name = computed_[{id, at}];
  if (name.empty()) {
    name = variable(type_name(wanted.type, width_of(id)), compute(id, at));
  }
  return name;
}

std::string body_writer::in_width_of(value_id user, value_id input, point at) {
  return varies_along_lanes(user) ? packet(input, at) : natural(input, at);
}

std::string body_writer::compute(value_id id, point at) {
  const value& wanted = values_[id];
  switch (wanted.kind) {
    case value_kind::apply: return apply(id, at);
    case value_kind::reduce:
      return load_packet(width_of(id), kernel_source::totals_name(id), "total");
    case value_kind::gather: return gather(id, at);
    case value_kind::random: return random_entries(id, at);
    case value_kind::position:
      return concat("as_", type_name(wanted.type, width_of(id)), "(",
                    coordinates(last_axis(wanted.axes), at, width_of(id)), ")");
    default: return wanted.type == element_type::mask ? load_mask(id, at) : load_numbers(id, at);
  }
}

std::string body_writer::apply(value_id id, point at) {
  const value& call = values_[id];
  const std::size_t width = width_of(id);
  const element_type operand = values_[call.inputs.back()].type;
  std::vector<std::string> inputs;
  const bool reads_whole_arrays = values_[call.inputs.front()].kind == value_kind::address;
  for (const value_id input : call.inputs) {
    const bool stays_scalar = reads_whole_arrays && values_[input].axes == 0;
    inputs.push_back(stays_scalar ? natural(input, at) : in_width_of(id, input, at));
    if (values_[input].type == element_type::mask) {
      inputs.back() = condition_for(operand, width, inputs.back());
    }
  }
  if (!call.function->check.empty()) {
    const std::string count = width == 1 ? "1" : lanes_left(at);
    write(concat(source_.helper(call.function->check, operand, width), "(fault, ", inputs[0], ", ",
                 inputs[1], ", ", inside(at), " ? ", count, " : 0);\n"));
  }
  return source_.call(*call.function, call.type, operand, width, inputs);
}

// Addresses

std::array<std::string, 3> body_writer::position(point at) const {
  const auto shifted = [&](tile_axis axis) {
    return at[axis] == 0 ? axis_name(axis) : concat(axis_name(axis), " + ", at[axis]);
  };
  return {shifted(x_axis), shifted(y_axis), axis_name(z_axis)};
}

std::string body_writer::place_in_tile(point at) const {
  const auto [x, y, z] = position(at);
  return concat("(", y, ") * X_TILE + ", x);
}

std::string body_writer::inside(point at) const {
  const auto [x, y, z] = position(at);
  return is_surely_inside(at) ? "true" : concat(x, " < x_count && ", y, " < y_count");
}

std::string body_writer::clamped(tile_axis axis, point at) const {
  if (all_inside_ || axis == z_axis || at[axis] == 0) return position(at)[axis];
  return concat("min(", position(at)[axis], ", ",
                axis == lanes_ ? "x_last" : axis_name(axis) + "_count - 1", ")");
}

std::string body_writer::coordinate(tile_axis axis, point at) {
  return variable("ulong", concat(axis_name(axis), "_origin + ", clamped(axis, at)));
}

/// Of each lane, as a packet of ulong; 0 for no axis.
std::string body_writer::coordinates(axis_id axis, point at, std::size_t width) {
  const std::string type = type_name(element_type::u64, width);
  std::string first =
      concat("(", type, ")(", axis == no_axis ? "0" : coordinate(spec_.name_of(axis), at), ")");
  if (width == 1 || axis != spec_.axes[lanes_]) return first;
  return concat(first, " + convert_", type, "(", lane_indices(width), ")");
}

std::string body_writer::lanes_left(point at) {
  if (whole_packets_) return concat(width_);
  return variable("uint", concat(axis_name(lanes_), "_count - ", clamped(lanes_, at)));
}

/// Of an entry in its array or, for a mask with adjacent entries, of its word.
std::string body_writer::index(value_id load, point at) {
  const value& entry = values_[load];
  const array_traits& array = values_.array(entry.slot);
  const bool in_words = array.type == element_type::mask && array.contiguous != no_dimension;
  std::string sum;
  for (const dimension along : all_dimensions) {
    if (entry.along[along] == no_axis) continue;
    sum += concat(sum.empty() ? "" : " + ", coordinate(spec_.name_of(entry.along[along]), at));
    if (passes_stride(array, along)) {
      const std::string stride = kernel_source::stride_name(entry.slot, along);
      sum += in_words ? concat(" * (", stride, " >> 5)") : " * " + stride;
    } else if (entry.type == element_type::mask) {
      sum += " / 32";
    }
  }
  return sum.empty() ? "0" : sum;
}

std::string body_writer::lane_stride(value_id load) const {
  const axis_id lanes = spec_.axes[lanes_];
  if (values_.contiguous_axis(load) == lanes) return "1";
  const slot_id slot = values_[load].slot;
  const std::string stride =
      kernel_source::stride_name(slot, values_[load].along[row] == lanes ? row : column);
  return values_[load].type == values_.array(slot).type ? stride : concat("(", stride, " >> 5)");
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
    if (is_surely_inside(at) || lines.empty()) {
      stores += lines;
      continue;
    }
    stores += fill_in("if ($inside) {\n  $lines;\n}\n", {{"inside", inside(at)}, {"lines", lines}});
  }
  write(stores);
}

}  // namespace viennacl::ext::codegen
