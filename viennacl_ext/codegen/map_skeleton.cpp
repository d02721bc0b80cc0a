#include <algorithm>

#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {
namespace {

/// The code around the loops for targets that are put together in the group's memory.
struct collection {
  explicit collection(kernel_source& source) {
    for (const auto [result, destination] : source.spec.stores) {
      if (source.form.collects_bits && stores_words(source.values, destination)) {
        add_bits(source, destination);
      } else if (source.form.collects_lines) {
        add_lines(source, destination);
      }
    }
  }

  /// Each packet of a mask is collected in a byte.
  void add_bits(kernel_source& source, value_id destination) {
    const std::size_t width = source.form[x_axis].width;
    const std::string packets = kernel_source::collected_name(source.values[destination].slot);
    before +=
        kernel_source::declare_shared(element_type::u8, packets, source.form.places() / width);
    body_writer body(source, phase::results, x_axis, width);
    body.write(body.store_word(destination, "bits", {}));
    after += fill_in(embedded_kernel("skeletons/collect_bits.cl"),
                     {{"packets", packets}, {"store", body.text()}});
  }

  void add_lines(kernel_source& source, value_id destination) {
    constexpr std::size_t warp = 32;
    const value& target = source.values[destination];
    const std::size_t group = source.form.group_size();
    const std::size_t line_items = source.spec.has(y_axis) ? std::min(group, warp) : group;
    const std::string entries = kernel_source::collected_name(target.slot);
    body_writer body(source, phase::results, x_axis, 1);
    const std::string address = body.address(destination, {});
    const auto filled = [&](std::string_view part) {
      return fill_in(embedded_kernel(part), {{"S", type_name(target.type)},
                                             {"coordinates", body.text()},
                                             {"address", address},
                                             {"entries", entries},
                                             {"line_items", runtime::concat(line_items)}});
    };
    before += kernel_source::declare_shared(target.type, entries, source.form.places()) +
              filled("skeletons/load_line_ends.cl");
    after += filled("skeletons/store_lines.cl");
  }

  std::string before, after;
};

std::string write_step(kernel_source& source) {
  const auto results = [&](bool reaches_edge) {
    body_writer body(source, phase::results, x_axis, source.form[x_axis].width);
    if (!reaches_edge) body.assume_inside();
    body.store_results(unrolled_points(source.form));
    return body.text();
  };
  if (!source.form.splits_off_edges) return results(true);
  return fill_in(embedded_kernel("skeletons/split_off_edges.cl"),
                 {{"inside", results(false)}, {"at_edge", results(true)}});
}

std::string write_map(const graph& values, const kernel_spec& spec, const tiling& form) {
  kernel_source source(values, spec, form);
  return write_map_with(source, "");
}

}  // namespace

std::string write_map_with(kernel_source& source, const std::string& ending) {
  const tiling& form = source.form;
  const std::string results = write_step(source);
  const collection collected(source);
  return source.program(
      fill_in(embedded_kernel("skeletons/map.cl"),
              {{"parameters", source.parameters()},
               {"prologue", source.prologue() + collected.before},
               {"stage_masks", source.stage_masks(phase::results)},
               {"results", results},
               {"finish", (form.streams ? "FINISH_STREAMING();\n" : collected.after) + ending}}));
}

constinit const skeleton map_skeleton{"map", choose_tiling, spread_tiles, write_map};

}  // namespace viennacl::ext::codegen
