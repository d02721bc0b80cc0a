// How a loop body loads and stores bits.

#include <algorithm>

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/mask_stage.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

body_writer::located_bit body_writer::locate_bit(value_id id, point at) {
  const axis_id packed = values_.contiguous_axis(id);
  if (std::ranges::count(source_.staged(phase_), id) == 0) {
    const std::string along = coordinate(spec_.name_of(packed), at);
    return {source_.mask_word(values_[id].slot, index(id, at)), concat("(uint)", along, " % 32")};
  }
  // Points on other lines are a constant away, which costs no address arithmetic.
  const mask_stage stage(values_, spec_, source_.form, id);
  const std::string words = variable("SHARED uint*", concat(kernel_source::stage_name(id, phase_),
                                                            " + ", stage.word_index(position(at))));
  return {load_packet(packed == spec_.axes[lanes_] ? 1 : width_of(id), words,
                      concat(stage.line_offset(at))),
          stage.bit_index(position(at))};
}

std::string body_writer::load_mask(value_id id, point at) {
  const std::size_t width = width_of(id);
  if (values_.contiguous_axis(id) == no_axis) {
    const std::string first = concat("(long)(", index(id, at), ")");
    if (width == 1) return look_up(id, first, "0");
    const std::string type = type_name(element_type::i64, width);
    const std::string lanes =
        variable(type, concat("convert_", type, "(", lane_indices(width), ")"));
    return look_up(id, concat(first, " + ", lanes, " * ", lane_stride(id)),
                   concat("(long)", lanes_left(at), " - 1 - ", lanes));
  }
  const auto [word, bit] = locate_bit(id, at);
  if (width == 1 || values_.contiguous_axis(id) != spec_.axes[lanes_]) {
    return concat("(", word, " & ", variable("uint", "1u << " + bit), ") != 0");
  }
  // A CPU tests all lanes at once against a shifted pattern; a GPU tests constant bits one by one.
  const std::string type = type_name(element_type::u32, width);
  if (source_.form.group_size() == 1) {
    return concat("(", word, " & ", variable(type, concat(lane_bits(width), " << ", bit)),
                  ") != 0");
  }
  return concat("(", word, " >> ", bit, " & ", variable(type, lane_bits(width)), ") != 0");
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
  if (!has_word_form(id)) return pack(id, at, word_bits);
  const value& mask = values_[id];
  if (mask.kind != value_kind::apply) return variable("uint", locate_bit(id, at).word);
  std::array<std::string, 3> inputs;
  std::ranges::transform(mask.inputs, inputs.begin(),
                         [&](value_id input) { return word(input, at); });
  return variable("uint", fill_in(mask.function->word_text,
                                  {{"0", inputs[0]}, {"1", inputs[1]}, {"2", inputs[2]}}));
}

/// The bits of `count` entries from `at` on.
std::string body_writer::pack(value_id id, point at, std::size_t count) {
  const std::string type = type_name(element_type::u32, width_);
  const std::string pattern = variable(type, lane_bits(width_));
  std::string bits;
  for (std::size_t first = 0; first < count; first += width_) {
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
  const slot_id slot = values_[stored.destination].slot;
  if (!stores_words(values_, stored.destination)) {
    const std::string mask = packet(stored.value, at);
    return concat(source_.helper("scatter_bits", element_type::mask, width_), "(", mask, ", ",
                  kernel_source::array_name(slot), ", ", kernel_source::shift_name(slot), " + ",
                  index(stored.destination, at), ", ", lane_stride(stored.destination), ", ",
                  lanes_left(at), ");\n");
  }
  if (source_.form.collects_bits) {
    return store_packet(1, pack(stored.value, at, width_), kernel_source::collected_name(slot),
                        concat("(", place_in_tile(at), ") / X_WIDTH"));
  }
  // The first point stores the work-item's whole word.
  return at[x_axis] == 0 ? store_word(stored.destination, word(stored.value, at), at) : "";
}

std::string body_writer::store_word(value_id destination, const std::string& bits, point at) {
  const slot_id slot = values_[destination].slot;
  const std::string array = kernel_source::array_name(slot);
  const std::string inside =
      variable("uint", concat("~0u >> (32 - min(", lanes_left(at), ", 32u))"));
  const std::string first = index(destination, at);
  if (!values_.array(slot).shares_words) {
    return store_packet(1, concat(bits, " & ", inside), array, first);
  }
  source_.require(std::string(embedded_kernel("functions/merge_word.cl")));
  return concat("merge_word(&", array, "[", first, "], ", kernel_source::shift_name(slot), ", ",
                bits, ", ", inside, ");\n");
}

}  // namespace viennacl::ext::codegen
