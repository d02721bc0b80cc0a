#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"

namespace viennacl::ext::codegen {
namespace {

std::string write_map(const graph& values, const kernel_spec& spec, const tiling& form) {
  kernel_source source(values, spec, form);
  body_writer results(source, phase::results, x_axis, form[x_axis].width);
  results.store_results(unrolled_points(form));
  return source.program(fill_in(embedded_kernel("skeletons/map.cl"),
                                {{"parameters", source.parameters()},
                                 {"prologue", source.prologue()},
                                 {"stage_masks", source.stage_masks(phase::results)},
                                 {"results", results.text()},
                                 {"finish", form.streams ? "FINISH_STREAMING();" : ""}}));
}

}  // namespace

constinit const skeleton map_skeleton{"map", choose_tiling, spread_tiles, write_map};

}  // namespace viennacl::ext::codegen
