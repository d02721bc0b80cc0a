// What drivers other than PoCL do; see support/disguise.cpp.

#include "support/interposing.hpp"
#include "support/lists.hpp"
#include "viennacl_ext/graph.hpp"
#include "viennacl_ext/runtime/device_table.hpp"

TEST_CASE("a device that cannot run us is listed with the reason and passed over", "[.unusable]") {
  const vx::device& flawed = vx::devices().at(0);
  REQUIRE(!flawed.obstacle.empty());
  CHECK_THAT(vx::runtime::device_table(nullptr), mentions(flawed.obstacle));
  CHECK(vx::use_device() != flawed);
  CHECK(vx::find_device("cpu") != flawed);
  CHECK_THROWS_WITH(vx::use_device("0"), mentions(flawed.obstacle));
  CHECK_THROWS_WITH(vx::use_device(flawed), mentions(flawed.obstacle));

  // Nor does it serve in a context of the user's own.
  viennacl::ocl::setup_context(7, std::vector{flawed.id});
  viennacl::ocl::switch_context(7);
  CHECK_THROWS_WITH(device_vector({1.F}), mentions(flawed.obstacle));
}

TEST_CASE("statements and routines are started without a wait", "[runtime]") {
  if (vx::use_device().platform.starts_with("NVIDIA")) return;  // It starts them by itself.
  auto x = device_vector({1.F, 2.F});
  const int before = flushes;
  x = vx::lazy(x) * 2;
  CHECK(flushes == before + 1);
  const viennacl::vector<float> sums = vx::inclusive_scan(x);
  CHECK(flushes == before + 2);
}

TEST_CASE("subnormals may be flushed in arithmetic, but keep their order", "[.no-subnormals]") {
  const auto tiny = vx::lazy(device_vector({1e-20F, 3e-20F}));
  CHECK_AGREES(tiny * tiny);
  const auto subnormals = device_vector({3e-40F, -1e-40F, 0.F, 1e-40F, -0.F});
  CHECK_AGREES(vx::lazy(subnormals) * 1e30F);
  CHECK_AGREES(vx::sum(subnormals));
  CHECK(entries_of(vx::argsort(subnormals)) == std::vector<std::int64_t>{1, 2, 4, 3, 0});
}

TEST_CASE("routines take the groups that the driver allows their kernels", "[.kernel-limit]") {
  auto x = vx::to_device(random_vector<int>(20000, 1));
  CHECK_AGREES(vx::argsort(x));
  CHECK_AGREES(vx::compress(x, vx::lazy(x) > 0));
  const auto expected = vx::to_eigen(vx::cast<int>(vx::inclusive_scan(vx::lazy(x) % 5)));
  x = vx::inclusive_scan(vx::lazy(x) % 5);
  CHECK(identical(vx::to_eigen(x), expected));

  const auto vertices = vx::indices(3000);
  const auto g = vx::graphs::graph<int>::from_edges(3000, vertices, vertices * 7 % 3000,
                                                    vx::cast<int>(vertices % 11));
  CHECK_AGREES(minimum_spanning_forest(g));
  CHECK_AGREES(single_linkage(g));
  CHECK_AGREES(vx::graphs::consensus(vx::row_indices(3, 50) + vx::column_indices(3, 50) / 9));
}
