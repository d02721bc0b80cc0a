#include "viennacl_ext/codegen/opencl_text.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

using runtime::concat;

constexpr std::string_view lane_names = "0123456789abcdef";

struct type_text {
  std::string_view name;
  std::string_view lowest;
  std::string_view highest;
};

constexpr std::array<type_text, 11> type_texts{{{"int", "0", "1"},
                                                {"char", "CHAR_MIN", "CHAR_MAX"},
                                                {"uchar", "0", "UCHAR_MAX"},
                                                {"short", "SHRT_MIN", "SHRT_MAX"},
                                                {"ushort", "0", "USHRT_MAX"},
                                                {"int", "INT_MIN", "INT_MAX"},
                                                {"uint", "0", "UINT_MAX"},
                                                {"long", "LONG_MIN", "LONG_MAX"},
                                                {"ulong", "0", "ULONG_MAX"},
                                                {"float", "-INFINITY", "INFINITY"},
                                                {"double", "-INFINITY", "INFINITY"}}};

std::size_t lane_bytes(element_type type) {
  return type == element_type::mask ? sizeof(cl_int) : bits_of(type) / 8;
}

template <class LaneValue>
std::string uint_packet(std::size_t width, LaneValue lane_value) {
  std::vector<std::string> lanes;
  for (std::size_t lane = 0; lane < width; ++lane) lanes.push_back(concat(lane_value(lane)));
  return packet_of(element_type::u32, lanes);
}

std::string listed(std::span<const std::string> items) {
  std::string list;
  for (const std::string& item : items) list += concat(list.empty() ? "" : ", ", item);
  return list;
}

std::string indented(std::string_view lines, std::string_view indent) {
  std::string text;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    text += concat(line.empty() ? "" : indent, line, "\n");
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  }
  return text;
}

}  // namespace

std::string fill_in(std::string_view text,
                    const std::vector<std::pair<std::string_view, std::string>>& slots) {
  std::string filled;
  for (std::size_t sign = text.find('$'); sign != std::string_view::npos; sign = text.find('$')) {
    filled += text.substr(0, sign);
    text.remove_prefix(sign + 1);
    const std::string_view name = text.substr(
        0, std::max<std::size_t>(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"), 1));
    text.remove_prefix(name.size());
    const auto slot =
        std::ranges::find_if(slots, [&](const auto& known) { return known.first == name; });
    if (slot == slots.end()) {
      throw argument_error(concat("kernel text: nothing to put for $", name));
    }

    const std::size_t line_start = filled.rfind('\n') + 1;
    if (text.starts_with(";\n") && filled.find_first_not_of(' ', line_start) == std::string::npos) {
      const std::string indent = filled.substr(line_start);
      filled.replace(line_start, indent.size(), indented(slot->second, indent));
      text.remove_prefix(2);
    } else {
      filled += slot->second;
    }
  }
  return filled += text;
}

std::string width_suffix(std::size_t width) { return width == 1 ? "" : concat(width); }

std::string type_name(element_type type, std::size_t width) {
  return concat(type_texts[static_cast<std::size_t>(type)].name, width_suffix(width));
}

std::string storage_name(element_type type) {
  return type_name(type == element_type::mask ? element_type::u32 : type);
}

std::string lowest_value(element_type type) {
  return std::string(type_texts[static_cast<std::size_t>(type)].lowest);
}

std::string highest_value(element_type type) {
  return std::string(type_texts[static_cast<std::size_t>(type)].highest);
}

std::string axis_name(tile_axis axis) { return {"xyz"[axis]}; }

std::string lane_of(const std::string& packet, std::size_t width, std::size_t lane) {
  return lanes_of(packet, width, lane, 1);
}

std::string lanes_of(const std::string& packet, std::size_t width, std::size_t first,
                     std::size_t count) {
  return width == count ? packet : concat("(", packet, ").s", lane_names.substr(first, count));
}

std::string packet_of(element_type type, std::span<const std::string> lanes) {
  return concat("(", type_name(type, lanes.size()), ")(", listed(lanes), ")");
}

std::string interleaved(element_type type, std::size_t width, std::span<const std::string> parts) {
  const std::size_t part_width = width / parts.size();
  std::string order;
  for (std::size_t lane = 0; lane < width; ++lane) {
    order += lane_names[lane % parts.size() * part_width + lane / parts.size()];
  }
  return concat("((", type_name(type, width), ")(", listed(parts), ")).s", order);
}

std::string lane_indices(std::size_t width) {
  return uint_packet(width, [](std::size_t lane) { return lane; });
}

std::string lane_bits(std::size_t width) {
  return uint_packet(width, [](std::size_t lane) { return 1U << lane; });
}

std::string load_packet(std::size_t width, std::string_view array, std::string_view index) {
  if (width == 1) return concat(array, "[", index, "]");
  return concat("vload", width, "(0, &", array, "[", index, "])");
}

std::string store_packet(std::size_t width, std::string_view packet, std::string_view array,
                         std::string_view index) {
  if (width == 1) return concat(array, "[", index, "] = ", packet, ";\n");
  return concat("vstore", width, "(", packet, ", 0, &", array, "[", index, "]);\n");
}

std::string call_text(const element_function& function, element_type result, element_type operand,
                      std::size_t width, std::span<const std::string> inputs) {
  if (function.lane_by_lane && width > 1) {
    std::vector<std::string> lanes;
    for (std::size_t lane = 0; lane < width; ++lane) {
      std::vector<std::string> entries;
      for (const std::string& input : inputs) entries.push_back(lane_of(input, width, lane));
      lanes.push_back(call_text(function, result, operand, 1, entries));
    }
    std::string packet = concat(result == element_type::mask ? "-" : "", packet_of(result, lanes));
    if (function.vectors_if.empty()) return packet;
    const auto on_packets = [&](std::string_view text) {
      return call_text({.name = function.name, .text = text}, result, operand, width, inputs);
    };
    return concat("GROUP_SIZE == 1 && ", on_packets(function.vectors_if), " ? ",
                  on_packets(function.text), " : ", packet);
  }
  std::string_view text =
      is_signed_integer(operand) ? function.signed_text : function.unsigned_text;
  if (text.empty() || !is_integer(operand)) text = function.text;
  std::vector<std::pair<std::string_view, std::string>> slots{
      {"T", type_name(result, width)},
      {"U", type_name(integer_type(lane_bytes(result), false), width)},
      {"B", concat(bits_of(result))}};
  slots.emplace_back("operands", listed(inputs));
  for (std::size_t index = 0; index < std::min<std::size_t>(inputs.size(), 10); ++index) {
    slots.emplace_back(std::string_view("0123456789").substr(index, 1), inputs[index]);
  }
  std::string call = fill_in(text, slots);
  if (function.lane_by_lane) {  // Its text is plain C, which may give any type.
    return concat(result == element_type::mask ? "!!" : concat("(", type_name(result), ")"), "(",
                  call, ")");
  }
  // Vector comparisons give lanes as wide as their operands'.
  if (result == element_type::mask && width > 1 && lane_bytes(operand) != lane_bytes(result)) {
    return concat("convert_int", width, "(", call, ")");
  }
  return call;
}

std::string condition_for(element_type type, std::size_t width, const std::string& mask) {
  if (width == 1 || lane_bytes(type) == lane_bytes(element_type::mask)) return mask;
  return concat("convert_", type_name(integer_type(lane_bytes(type), true), width), "(", mask, ")");
}

}  // namespace viennacl::ext::codegen
