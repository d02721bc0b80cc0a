#include "viennacl_ext/codegen/kernel_source.hpp"

#include <algorithm>

#include "viennacl_ext/codegen/mask_stage.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

std::string kernel_source::array_name(slot_id array) { return concat("a", array); }

std::string kernel_source::stride_name(slot_id array, dimension along) {
  return concat(array_name(array), along == row ? "_row" : "_column", "_stride");
}

std::string kernel_source::shift_name(slot_id array) { return array_name(array) + "_shift"; }
std::string kernel_source::collected_name(slot_id target) { return array_name(target) + "_tile"; }
std::string kernel_source::argument_name(value_id argument) { return concat("s", argument); }
std::string kernel_source::totals_name(value_id reduction) { return concat("totals", reduction); }
std::string kernel_source::partials_name(value_id reduction) {
  return concat("partials", reduction);
}

std::string kernel_source::stage_name(value_id mask, phase where) {
  return concat(where == phase::terms ? "term_bits" : "result_bits", mask);
}

std::string kernel_source::parameter_fields() const {
  std::string text;
  for (const slot_id slot : spec.arrays) text += concat("layout_t ", array_name(slot), ";\n");
  for (const value_id id : spec.arguments) {
    const std::string name = argument_name(id);
    if (values[id].kind != value_kind::argument) {
      text += concat("random_t ", name, ";\n");
      continue;
    }
    // A number takes 8 bytes. Its padding is a member, as some drivers leave out a struct's own.
    const element_type type =
        values[id].type == element_type::mask ? element_type::u8 : values[id].type;
    const std::size_t more = 64 / bits_of(type) - 1;
    text += concat(type_name(type), " ", name,
                   more > 0 ? concat(", ", name, "_padding[", more, "]") : "", ";\n");
  }
  return text;
}

std::string kernel_source::parameters() const {
  std::string text = "const parameters_t passed";
  const std::string_view next = ",\n    ";
  for (const slot_id slot : spec.arrays) {
    text += concat(next, std::ranges::count(spec.writes, slot) > 0 ? "" : "const ", "__global ",
                   storage_name(values.array(slot).type), slot == read_back ? "* " : "* restrict ",
                   array_name(slot));
  }
  for (const value_id id : spec.reductions) {
    text += concat(next, "__global ", type_name(values[id].type), "* restrict ", partials_name(id));
  }
  if (spec.records_faults) text += concat(next, "__global fault_t* fault");
  return text;
}

std::string kernel_source::prologue() const {
  std::string text(embedded_kernel("skeletons/locate.cl"));
  for (const slot_id slot : spec.arrays) {
    const array_traits& array = values.array(slot);
    const std::string layout = "passed." + array_name(slot);
    const bool is_mask = array.type == element_type::mask;
    text += concat(array_name(slot), " += ", layout, is_mask ? ".offset / 32;\n" : ".offset;\n");
    if (is_mask) text += concat("const uint ", shift_name(slot), " = ", layout, ".offset % 32;\n");
    for (const dimension along : {row, column}) {
      if (!passes_stride(array, along)) continue;
      text += concat("const long ", stride_name(slot, along), " = ", layout,
                     along == row ? ".row_stride;\n" : ".column_stride;\n");
    }
  }
  for (const phase where : {phase::terms, phase::results}) {
    for (const value_id mask : staged(where)) {
      const std::string name = stage_name(mask, where);
      const std::size_t words = mask_stage(values, spec, form, mask).words();
      text += declare_shared(element_type::u32, name, words);
      if (!form.blanks_padding) continue;
      text += concat("for (uint n = item; n < ", words, "; n += GROUP_SIZE) ", name,
                     "[n] = 0;\nSYNCHRONIZE();\n");
    }
  }
  return text;
}

std::string kernel_source::declare_shared(element_type type, const std::string& name,
                                          std::size_t size) {
  return concat("SHARED ", type_name(type), " ", name, "[", size, "] ALIGNED;\n");
}

std::string kernel_source::mask_word(slot_id array, const std::string& index) {
  if (values.array(array).aligned) return load_packet(1, array_name(array), index);
  require(std::string(embedded_kernel("functions/shifted_word.cl")));
  return concat("shifted_word(", array_name(array), ", ", index, ", passed.", array_name(array),
                ")");
}

std::string kernel_source::stage_masks(phase where) {
  std::string text;
  for (const value_id mask : staged(where)) {
    text += mask_stage(values, spec, form, mask).fill(stage_name(mask, where), *this);
  }
  return text.empty() ? text : text + "SYNCHRONIZE();\n";
}

void kernel_source::require(const std::string& definition) {
  if (std::ranges::count(definitions_, definition) == 0) definitions_.push_back(definition);
}

void kernel_source::require_for(std::string_view definition, element_type type, std::size_t width) {
  require(fill_in(definition, {{"S", type_name(type)},
                               {"N", width_suffix(width)},
                               {"W", concat(width)},
                               {"B", concat(bits_of(type))}}));
}

std::string kernel_source::helper(std::string_view name, element_type type, std::size_t width) {
  require_for(embedded_kernel(concat("functions/", name, ".cl")), type, width);
  return concat(name, "_", type_name(type, width));
}

std::string kernel_source::call(const element_function& function, element_type result,
                                element_type operand, std::size_t width,
                                std::span<const std::string> inputs) {
  if (!function.helper.empty()) helper(function.helper, operand, width);
  for (const std::string_view text : function.definitions) require_for(text, result, width);
  return call_text(function, result, operand, width, inputs);
}

std::string kernel_source::constants() const {
  std::string text;
  const auto define = [&](std::string_view name, std::size_t number) {
    text += concat("#define ", name, " ", number, "u\n");
  };
  define("GROUP_SIZE", form.group_size());
  define("X_ITEM_SPACING", form.item_spacing());
  // Work-items are numbered fastest along the lanes, so that neighbours read adjacent memory.
  std::size_t item_pitch = 1;
  for (const tile_axis axis : spec.axes_from_lanes()) {
    if (axis == z_axis && !spec.has(z_axis)) continue;
    const auto named = [axis](std::string_view constant) {
      return concat("XYZ"[axis], "_", constant);
    };
    define(named("WIDTH"), form[axis].width);
    define(named("UNROLL"), axis == z_axis ? form.z_loop_unroll : form[axis].unroll);
    define(named("ITEMS"), form[axis].items);
    define(named("ITEM_PITCH"), std::exchange(item_pitch, item_pitch * form[axis].items));
    define(named("STRIDE"), form[axis].stride());
    define(named("TILE"), form.tile(axis));
  }
  if (spec.has(z_axis)) {
    define("Z_RUN", form.run());
    define("PLACES", form.places());
    define("TOTALS_PITCH", form.totals_pitch());
    define("RESULT_WIDTH", form.result_width);
  }
  return text;
}

std::string kernel_source::program(const std::string& kernel) const {
  std::string text = fill_in(embedded_kernel("skeletons/common.cl"),
                             {{"constants", constants()}, {"fields", parameter_fields()}});
  for (const std::string& definition : definitions_) text += "\n" + definition;
  return concat(text, "\n", kernel);
}

}  // namespace viennacl::ext::codegen
