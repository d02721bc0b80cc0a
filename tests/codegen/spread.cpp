#include "support/testing.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"

TEST_CASE("a large GPU spends a second launch on long lines only", "[codegen]") {
  const vx::device large{
      .name = "", .platform = "", .kind = vx::device_kind::gpu, .compute_units = 132};
  const vx::codegen::tiling form{
      .axes = {{{.width = 4, .items = 8}, {}, {.items = 32, .steps = 32}}}};
  CHECK(spread_tiles(form, {40, 1, 9000}, large).parts == 1);
  CHECK(spread_tiles(form, {1, 1, 1 << 20}, large).parts > 1);
}
