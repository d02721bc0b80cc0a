#include "support/testing.hpp"
#include "viennacl_ext/codegen/body_writer.hpp"
#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"

namespace {

using namespace vx::codegen;

/// One work-item per result, taking the terms strictly in order.
std::string write_serial(const graph& values, const kernel_spec& spec, const tiling& form) {
  kernel_source source(values, spec, form);
  const value_id id = spec.reductions.at(0);
  body_writer terms(source, phase::terms, x_axis, 1);
  const std::string term = terms.packet(values[id].inputs.at(0), {});
  body_writer results(source, phase::results, x_axis, 1);
  results.store_results({point{}});
  return source.program(fill_in(R"(
KERNEL void statement($parameters) {
  $prologue;
  const uint x = 0, y = 0, total = 0;
  const ulong z_origin = 0;
  int $totals[1] = {0};
  for (uint z = 0; z < grid.z_size; ++z) {
    $terms;
    $totals[total] = 10 * $totals[total] + $term;
  }
  $results;
})",
                                {{"parameters", source.parameters()},
                                 {"prologue", source.prologue()},
                                 {"totals", kernel_source::totals_name(id)},
                                 {"terms", terms.text()},
                                 {"term", term},
                                 {"results", results.text()}}));
}

constexpr skeleton serial{"serial",
                          [](const graph&, const kernel_spec&, const tile_extents&,
                             const vx::device&) { return tiling{}; },
                          spread_tiles, write_serial};
constexpr reduction decimal_digits{"digits", "0", functions::add, functions::add, &serial};

}  // namespace

TEST_CASE("a field can bring its own skeleton", "[codegen]") {
  const auto digits =
      vx::lazy(vx::to_device((Eigen::MatrixXi(2, 3) << 1, 2, 3, 4, 5, 6).finished())) + 1;
  const vx::expr::reduced<vx::expr::folds::by<decimal_digits>, set_of(column), element_type::i32,
                          std::remove_const_t<decltype(digits)>>
      numbers("digits", digits);
  CHECK(entries_of(-numbers) == std::vector{-234, -567});
  CHECK(vx::explain(-numbers).kernels.size() == 1);
}
