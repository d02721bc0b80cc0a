#include "support/testing.hpp"
#include "viennacl_ext/runtime/queue.hpp"

TEST_CASE("a device is found by index, kind or part of its name", "[runtime]") {
  const vx::device& first = vx::devices().at(0);
  CHECK(vx::find_device("0") == first);
  CHECK(vx::find_device(first.name.substr(1)).name.find(first.name.substr(1)) != std::string::npos);
  CHECK(vx::find_device(first.kind == vx::device_kind::gpu ? "GPU" : "CPU").kind == first.kind);
  CHECK_THROWS_WITH(vx::find_device("abacus"), mentions("\"abacus\"") && mentions(first.name));
  CHECK_THROWS_AS(vx::find_device("99"), vx::device_error);
}

TEST_CASE("a device is found by its whole name or by its platform", "[runtime]") {
  for (const vx::device& each : vx::devices()) {
    CHECK(vx::find_device(each.name).name == each.name);
    CHECK(vx::find_device(each.platform).platform == each.platform);
  }
}

TEST_CASE("a small temporary does not take a large idle one", "[runtime]") {
  vx::runtime::queue& queue = vx::bridge::queue_of(viennacl::ocl::current_context());
  queue.reclaim_memory();
  const std::size_t bytes = queue.device().memory_bytes / 512;
  cl_mem large = queue.borrow(bytes).get();
  const auto small = queue.borrow(4);
  CHECK(small.get() != large);
  CHECK(queue.borrow(bytes).get() == large);
}

TEST_CASE("every device runs a statement, and stock calls follow use_device", "[runtime]") {
  for (const vx::device& device : vx::devices()) {
    CHECK(vx::use_device(device) == device);
    CHECK(viennacl::ocl::current_device().id() == device.id);
    const auto x = device_vector({1.F, 2.F});
    CHECK(entries_of(vx::lazy(x) * 2) == std::vector{2.F, 4.F});
    CHECK(vx::explain(vx::lazy(x) * 2).device == device.name);
  }
  vx::use_device();
}

TEST_CASE("a failed build reports the device, the log and the source", "[runtime]") {
  vx::runtime::queue& queue = vx::bridge::queue_of(viennacl::ocl::current_context());
  CHECK_THROWS_WITH(
      queue.kernel_for("__kernel void statement() { missing_name = 1; }"),
      mentions(queue.device().name) && mentions("undeclared") && mentions("void statement()"));
}

TEST_CASE("with no device, the message says what to install", "[.no-device]") {
  REQUIRE(vx::devices().empty());
  CHECK_THROWS_WITH(vx::use_device(), mentions("pocl-opencl-icd"));
  CHECK_THROWS_WITH(vx::to_device(Eigen::VectorXf::Ones(3)), mentions("pocl-opencl-icd"));
  CHECK_THROWS_AS(viennacl::vector<bool>(3), vx::device_error);
}

TEST_CASE("double on a device without it is refused, and float works", "[.no-fp64]") {
  auto x = device_vector({1.F, 2.F});
  const auto counts = device_vector({3, 4});
  const std::string name = vx::find_device("").name;
  CHECK_THROWS_WITH(x = element_prod(vx::cast<double>(x), x),
                    mentions("element_prod: double") && mentions(name));
  CHECK_THROWS_AS(x = vx::lazy(counts) * 0.5, vx::device_error);
  CHECK_THROWS_WITH(vx::to_device(Eigen::VectorXd::Ones(2)),
                    mentions("a vector of size 2 of double"));
  viennacl::vector<float> unshaped;
  CHECK_THROWS_AS(unshaped = vx::cast<double>(x), vx::device_error);
  CHECK(unshaped.empty());
  CHECK(entries_of(x) == std::vector{1.F, 2.F});
  CHECK(entries_of(vx::lazy(x) * 0.5) == std::vector{0.5F, 1.F});
}
