#include "viennacl_ext/codegen/product_panel.hpp"

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/graph_queries.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

using runtime::concat;

bool is_cpu_form(const tiling& form) { return form.group_size() == 1; }
std::size_t width_of(const tiling& form) { return form[x_axis].width; }

}  // namespace

product_panel::product_panel(const graph& values, const kernel_spec& spec, tile_axis kept)
    : values_(values), kept_(kept) {
  const std::vector<value_id>& factors = values[spec.reductions.front()].inputs;
  factor_ = factors[(values[factors[0]].axes & only(spec.axes[kept])) != 0 ? 0 : 1];
  lanes_ = spec.name_of(
      best_lane_axis(values, {&factor_, 1}, only(spec.axes[kept]) | only(spec.axes[z_axis])));
}

/// A CPU takes the y factors one by one, so those need no turning.
bool product_panel::z_is_adjacent(const tiling& form) const {
  return is_cpu_form(form) && kept_ == y_axis && lanes_ == z_axis;
}

/// A packet of padding keeps the lines out of one memory bank or cache set.
std::size_t product_panel::pitch(const tiling& form) const {
  if (is_cpu_form(form) && kept_ == x_axis) return form[x_axis].stride();
  return (z_is_adjacent(form) ? form.run() : form.tile(kept_)) + width_of(form);
}

std::size_t product_panel::entries(const tiling& form) const {
  if (is_cpu_form(form) && kept_ == x_axis) return form.tile(x_axis) * form.run();
  return pitch(form) * (z_is_adjacent(form) ? form.tile(kept_) : form.run());
}

std::size_t product_panel::fetches(const tiling& form) const {
  return divide_up(form.tile(kept_) * form.run() / width_of(form), form.group_size());
}

std::string product_panel::name(std::string_view suffix) const {
  return concat(axis_name(kept_), suffix);
}

std::string product_panel::macro(std::string_view suffix) const {
  return concat("XY"[kept_], suffix);
}

std::string product_panel::type(const tiling& form) const {
  return type_name(values_[factor_].type, width_of(form));
}

std::string product_panel::macros(const tiling& form) const {
  std::string index = z_is_adjacent(form) ? "(at) * $P + (z)" : "(z) * $P + (at)";
  if (is_cpu_form(form) && kept_ == x_axis) index = "((at) / $P * Z_RUN + (z)) * $P + (at) % $P";
  return concat("#define ", macro("_PANEL(at, z) ("), fill_in(index, {{"P", concat(pitch(form))}}),
                ")\n#define ", macro("_PANEL_SIZE "), entries(form), "\n");
}

/// Sets `result` to the factor at the kept coordinate and at `z` in the tile.
std::string product_panel::compute(kernel_source& source, const std::string& result,
                                   const std::string& z) const {
  body_writer body(source, phase::terms, lanes_, width_of(source.form));
  const std::string packet = body.packet(factor_, {});
  return fill_in(
      embedded_kernel("skeletons/panel_packet.cl"),
      {{"result", result}, {"z", z}, {"K", name("")}, {"body", body.text()}, {"packet", packet}});
}

/// Stores a packet at the kept coordinate and at `step` in the run.
std::string product_panel::store(const tiling& form, const std::string& packet) const {
  const auto entry = [&](std::size_t lane) {
    const std::string further = lane == 0 ? "" : concat(" + ", lane);
    return concat(name("_panel["), macro("_PANEL("), name(", step"), further, ")]");
  };
  if (lanes_ == kept_ || z_is_adjacent(form)) {
    return concat("*(SHARED ", type(form), "*)&", entry(0), " = ", packet, ";\n");
  }
  std::string text;
  for (std::size_t lane = 0; lane < width_of(form); ++lane) {
    // The GPU form always adds whole runs, so what lies past the end must be zero.
    const std::string inside =
        is_cpu_form(form) ? "" : concat("run + step + ", lane, " >= z_count ? 0 : ");
    text += concat(entry(lane), " = ", inside, lane_of(packet, width_of(form), lane), ";\n");
  }
  return text;
}

std::string product_panel::fill(kernel_source& source) const {
  const auto loop = [&](tile_axis axis, const std::string& body) {
    const std::string end = axis == z_axis
                                ? "z_count"
                                : fill_in("($K_count + $A_STRIDE - 1) / $A_STRIDE * $A_STRIDE",
                                          {{"K", name("")}, {"A", macro("")}});
    return fill_in("for (uint $at = 0; $at < $end; $at += $stride) {\n  $body;\n}\n",
                   {{"at", axis == z_axis ? "step" : name("")},
                    {"end", end},
                    {"stride", axis == lanes_ ? "X_WIDTH" : "1"},
                    {"body", body}});
  };
  const std::string body =
      concat(type(source.form), " fetched;\n", compute(source, "fetched", "step"),
             store(source.form, "fetched"));
  return loop(lanes_ == z_axis ? kept_ : z_axis, loop(lanes_, body));
}

std::string product_panel::declare_fetched(const tiling& form) const {
  return concat(type(form), " ", name("_fetched["), fetches(form), "];\n");
}

std::string product_panel::for_each_fetch(const tiling& form, const std::string& body) const {
  const bool along_z = lanes_ == z_axis;
  const std::size_t line = (along_z ? form.run() : form.tile(kept_)) / width_of(form);
  const std::string along = concat("packet % ", line, " * X_WIDTH");
  const std::string across = concat("packet / ", line);
  return fill_in(embedded_kernel("skeletons/panel_fetches.cl"), {{"fetches", concat(fetches(form))},
                                                                 {"K", name("")},
                                                                 {"A", macro("")},
                                                                 {"kept", along_z ? across : along},
                                                                 {"step", along_z ? along : across},
                                                                 {"body", body}});
}

std::string product_panel::fetch(kernel_source& source) const {
  return for_each_fetch(source.form, compute(source, name("_fetched[n]"), "run + step"));
}

std::string product_panel::put(const tiling& form) const {
  return for_each_fetch(form, store(form, name("_fetched[n]")));
}

}  // namespace viennacl::ext::codegen
