#include "viennacl_ext/runtime/program.hpp"

#include <algorithm>

#include "runtime/scratch_folder.hpp"
#include "viennacl_ext/runtime/disk_cache.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/statistics.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace {

namespace vx = viennacl::ext;
namespace runtime = vx::runtime;

std::string source_that_writes(int value) {
  return runtime::concat("__kernel void statement(__global int* out) { *out = ", value, "; }");
}

/// One context for all devices of the first platform, and an empty cache.
class shared_context {
 public:
  shared_context() {
    std::vector<cl_device_id> ids;
    for (const vx::device& device : vx::devices()) {
      if (device.platform != vx::devices().front().platform) continue;
      members.push_back(device);
      ids.push_back(device.id);
    }
    context_ = decltype(context_)(clCreateContext(nullptr, static_cast<cl_uint>(ids.size()),
                                                  ids.data(), nullptr, nullptr, nullptr));
    REQUIRE(context_);
  }

  /// Runs a kernel that writes `value`, checks that it did, and says where its program came from.
  std::string run(const vx::device& device, int value) {
    const vx::counters before = vx::statistics();
    const runtime::program program = build(device, source_that_writes(value));
    const vx::counters cost = vx::statistics() - before;
    CHECK(cost.builds + cost.cache_loads == 1);
    CHECK(result_of(program, device) == value);
    return cost.builds == 1 ? "built" : "loaded";
  }

  runtime::program build(const vx::device& device, const std::string& source) {
    return runtime::build_program(context_.get(), device, source, cache);
  }

  std::vector<vx::device> members;
  scratch_folder scratch;
  runtime::disk_cache cache{scratch.path(), 64 << 20};

 private:
  int result_of(const runtime::program& program, const vx::device& device) const {
    const runtime::handle<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue> queue(
        clCreateCommandQueueWithProperties(context_.get(), device.id, nullptr, nullptr));
    const runtime::handle<cl_kernel, clRetainKernel, clReleaseKernel> kernel(
        clCreateKernel(program.get(), "statement", nullptr));
    int result = 0;
    const runtime::buffer out(
        clCreateBuffer(context_.get(), CL_MEM_READ_WRITE, sizeof result, nullptr, nullptr));
    cl_mem argument = out.get();
    const std::size_t one = 1;
    REQUIRE(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &argument) == CL_SUCCESS);
    REQUIRE(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &one, &one, 0, nullptr,
                                   nullptr) == CL_SUCCESS);
    REQUIRE(clEnqueueReadBuffer(queue.get(), argument, CL_TRUE, 0, sizeof result, &result, 0,
                                nullptr, nullptr) == CL_SUCCESS);
    return result;
  }

  runtime::handle<cl_context, clRetainContext, clReleaseContext> context_;
};

}  // namespace

TEST_CASE("each device of a shared context gets its own binary back", "[runtime]") {
  shared_context shared;
  std::vector<std::string> seen;
  for (const vx::device& device : shared.members) {
    const bool has_twin = std::ranges::count(seen, device.name) > 0;
    CHECK(shared.run(device, 7) == (has_twin ? "loaded" : "built"));
    seen.push_back(device.name);
  }
  for (const vx::device& device : shared.members) CHECK(shared.run(device, 7) == "loaded");
  CHECK(shared.run(shared.members.front(), 8) == "built");
}

TEST_CASE("a binary that the driver rejects is built again and replaced", "[runtime]") {
  shared_context shared;
  const vx::device& device = shared.members.front();
  shared.cache.store(runtime::program_key(device, source_that_writes(7)), std::string(4096, '?'));
  CHECK(shared.run(device, 7) == "built");
  CHECK(shared.run(device, 7) == "loaded");
}

TEST_CASE("a failed build leaves no entry", "[runtime]") {
  shared_context shared;
  CHECK_THROWS_AS(shared.build(shared.members.front(), "not OpenCL C"), vx::device_error);
  CHECK(shared.scratch.files().empty());
}

TEST_CASE("a program's key holds the source, the options, the device and the driver", "[runtime]") {
  vx::device device = vx::devices().at(0);
  const auto about = [&device](cl_device_info key) {
    return mentions(runtime::query_text(clGetDeviceInfo, device.id, key));
  };
  const std::string key = runtime::program_key(device, "the source");
  CHECK_THAT(key, mentions("the source") && mentions(device.platform) && about(CL_DEVICE_NAME) &&
                      about(CL_DEVICE_VERSION) && about(CL_DRIVER_VERSION));
  device.has_exact_division = !device.has_exact_division;
  CHECK(runtime::program_key(device, "the source") != key);
}
