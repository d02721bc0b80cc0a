#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"

namespace viennacl::ext::codegen {
namespace {

/// Declares a byte for each packet of the masks that are collected, and later stores their words.
struct bit_collection {
  explicit bit_collection(kernel_source& source) {
    const tiling& form = source.form;
    for (const auto [result, destination] : source.spec.stores) {
      if (!form.collects_bits || !stores_words(source.values, destination)) continue;
      const std::string packets = kernel_source::collected_name(source.values[destination].slot);
      declare += kernel_source::declare_shared(element_type::u8, packets,
                                               form.places() / form[x_axis].width);
      body_writer body(source, phase::results, x_axis, form[x_axis].width);
      body.write(body.store_word(destination, "bits", {}));
      store += fill_in(embedded_kernel("skeletons/collect_bits.cl"),
                       {{"packets", packets}, {"store", body.text()}});
    }
  }

  std::string declare, store;
};

std::string write_map(const graph& values, const kernel_spec& spec, const tiling& form) {
  kernel_source source(values, spec, form);
  return write_map_with(source, "");
}

}  // namespace

std::string write_map_with(kernel_source& source, const std::string& ending) {
  const tiling& form = source.form;
  body_writer results(source, phase::results, x_axis, form[x_axis].width);
  results.store_results(unrolled_points(form));
  const bit_collection collected(source);
  return source.program(
      fill_in(embedded_kernel("skeletons/map.cl"),
              {{"parameters", source.parameters()},
               {"prologue", source.prologue() + collected.declare},
               {"stage_masks", source.stage_masks(phase::results)},
               {"results", results.text()},
               {"finish", (form.streams ? "FINISH_STREAMING();\n" : collected.store) + ending}}));
}

constinit const skeleton map_skeleton{"map", choose_tiling, spread_tiles, write_map};

}  // namespace viennacl::ext::codegen
