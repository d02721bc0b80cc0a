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

std::string kernel_source::argument_name(value_id argument) { return concat("s", argument); }
std::string kernel_source::totals_name(value_id reduction) { return concat("totals", reduction); }
std::string kernel_source::partials_name(value_id reduction) {
  return concat("partials", reduction);
}

std::string kernel_source::stage_name(value_id mask, phase where) {
  return concat(where == phase::terms ? "term_bits" : "result_bits", mask);
}

std::string kernel_source::parameters() const {
  std::string text = "const grid_t grid";
  const std::string_view next = ",\n    ";
  for (const slot_id slot : spec.arrays) {
    const bool written = std::ranges::count(spec.writes, slot) > 0;
    text +=
        concat(next, written ? "" : "const ", "__global ", storage_name(values.array(slot).type),
               "* restrict ", array_name(slot), ", ulong ", array_name(slot), "_offset");
    for (const dimension along : all_dimensions) {
      if (passes_stride(values.array(slot), along)) text += ", ulong " + stride_name(slot, along);
    }
  }
  for (const value_id id : spec.arguments) {
    std::string type = type_name(values[id].type);
    if (values[id].type == element_type::mask) {
      type = values[id].kind == value_kind::bernoulli ? "uint8" : "uchar";
    }
    text += concat(next, "const ", type, " ", argument_name(id));
  }
  for (const value_id id : spec.reductions) {
    text += concat(next, "__global ", type_name(values[id].type), "* restrict ", partials_name(id));
  }
  return text;
}

std::string kernel_source::declarations() const {
  std::string text;
  for (const slot_id slot : spec.arrays) {
    text += concat(array_name(slot), " += ", array_name(slot), "_offset",
                   values.array(slot).type == element_type::mask ? " / 32;\n" : ";\n");
  }
  const auto declare = [&](const std::string& type, const std::string& name, std::size_t size) {
    text += concat("SHARED ", type, " ", name, "[", size, "] __attribute__((aligned(64)));\n");
  };
  for (const value_id id : spec.reductions) {
    declare(type_name(values[id].type), totals_name(id), form[z_axis].items * form.totals_pitch());
  }
  for (const phase where : {phase::terms, phase::results}) {
    for (const value_id mask : staged(where)) {
      declare("uint", stage_name(mask, where), mask_stage(values, spec, form, mask).words());
    }
  }
  return text;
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

std::string kernel_source::constants() const {
  std::string text;
  const auto define = [&](std::string_view name, std::size_t number) {
    text += concat("#define ", name, " ", number, "u\n");
  };
  define("GROUP_SIZE", form.group_size());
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
  std::string text = fill_in(embedded_kernel("skeletons/common.cl"), {{"constants", constants()}});
  for (const std::string& definition : definitions_) text += "\n" + definition;
  return concat(text, "\n", kernel);
}

}  // namespace viennacl::ext::codegen
