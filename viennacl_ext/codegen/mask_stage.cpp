#include "viennacl_ext/codegen/mask_stage.hpp"

#include <algorithm>

#include "viennacl_ext/codegen/kernel_source.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

using runtime::concat;

mask_stage::mask_stage(const graph& values, const kernel_spec& spec, const tiling& form,
                       value_id mask)
    : values_(values),
      spec_(spec),
      form_(form),
      mask_(mask),
      packed_(spec.name_of(values.contiguous_axis(mask))),
      unit_(staging_unit(values[mask])),
      window_(std::max(form.tile(packed_), unit_)) {
  // A packet across the lines then finds its lanes' words side by side.
  for (const tile_axis axis : spec.axes_from_lanes()) {
    if (axis != packed_ && (values[mask].axes & only(spec.axes[axis])) != 0) {
      (fast_ ? slow_ : fast_) = axis;
    }
  }
  // Padding keeps a line's words out of one memory bank or cache set.
  const std::size_t places = extent(fast_) * extent(slow_);
  const std::size_t padding = form.group_size() == 1 ? widest_packet : 4;
  pitch_ = places + (places >= 32 ? padding : 0);
}

std::string mask_stage::line_coordinate(tile_axis axis, const std::string& place) const {
  return concat(place, axis == fast_ ? " % " : " / ", extent(fast_), "u");
}

std::string mask_stage::fill(const std::string& name, kernel_source& source) const {
  const value& mask = values_[mask_];
  const std::size_t places = extent(fast_) * extent(slow_);
  const bool generated = mask.kind == value_kind::bernoulli;
  const std::size_t lines =
      generated && form_.group_size() == 1 ? std::min(places, widest_packet) : 1;

  std::string inside;
  for (const auto axis : {fast_, slow_}) {
    if (!axis) continue;
    inside += concat(inside.empty() ? "" : " && ", line_coordinate(*axis, "place"), " < ",
                     axis_name(*axis), "_count");
  }
  const auto coordinate = [&](dimension of, std::string_view cast) -> std::string {
    if (mask.along[of] == no_axis) return "0u";
    const tile_axis axis = spec_.name_of(mask.along[of]);
    return concat(cast, axis_name(axis), "_origin + ", line_coordinate(axis, "lane"));
  };

  std::string fill;
  if (generated) {
    source.helper("philox", element_type::u32, lines);
    source.require(
        fill_in(embedded_kernel("functions/bernoulli.cl"),
                {{"N", width_suffix(lines)},
                 {"store_word", store_packet(lines, "keep[word]", "words", "word * pitch")}}));
    fill = concat("bernoulli", width_suffix(lines), "(passed.", kernel_source::argument_name(mask_),
                  ", unit, ", coordinate(row, "(uint)"), ", ", coordinate(batch, "(uint)"),
                  ", words, ", pitch_, ");");
  } else {
    const dimension across = values_.array(mask.slot).contiguous == row ? column : row;
    fill = concat("*words = ",
                  source.mask_word(mask.slot, concat("(", coordinate(across, ""), ") * (",
                                                     kernel_source::stride_name(mask.slot, across),
                                                     " >> 5) + unit")),
                  ";");
  }
  const std::string along = axis_name(packed_);
  return fill_in(embedded_kernel("skeletons/stage_mask.cl"),
                 {{"stage", name},
                  {"N", width_suffix(lines)},
                  {"lines", concat(lines)},
                  {"lane_index", lane_indices(lines)},
                  {"places", concat(places)},
                  {"pitch", concat(pitch_)},
                  {"origin", along + "_origin"},
                  {"count", along + "_count"},
                  {"bits", concat(unit_)},
                  {"window", concat(window_)},
                  {"inside", inside.empty() ? "true" : inside},
                  {"fill", fill}});
}

std::string mask_stage::in_window(const std::array<std::string, 3>& position) const {
  // A tile along z always starts a window if it fills one; x and y may be spread more thinly.
  const axis_tiling& along = form_[packed_];
  const bool starts_window = (packed_ == z_axis ? form_.tile(z_axis) : along.stride()) == window_;
  if (starts_window) return concat("(", position[packed_], ")");
  return concat("((uint)", axis_name(packed_), "_origin % ", window_, " + ", position[packed_],
                ")");
}

std::string mask_stage::word_index(const std::array<std::string, 3>& position) const {
  std::string index = concat(in_window(position), " / 32 * ", pitch_);
  if (slow_) index += concat(" + ", axis_name(*slow_), " * ", extent(fast_));
  if (fast_) index += concat(" + ", axis_name(*fast_));
  return index;
}

std::size_t mask_stage::line_offset(point at) const {
  const auto along = [&](std::optional<tile_axis> axis) {
    return axis && axis != z_axis ? at[*axis] : 0;
  };
  return along(slow_) * extent(fast_) + along(fast_);
}

std::string mask_stage::bit_index(const std::array<std::string, 3>& position) const {
  return in_window(position) + " % 32";
}

}  // namespace viennacl::ext::codegen
