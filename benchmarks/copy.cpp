// Copy bandwidth, the limit of memory-bound work: the best of three ways to copy a matrix.

#include "harness.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace bench {
namespace {

struct copy_data {
  explicit copy_data(std::size_t size)
      : source(vx::to_device(noise<float>(size, size, 1))),
        target(vx::lazy(source)),
        bytes(source.internal_size() * sizeof(float)),
        queue(vx::bridge::queue_of(viennacl::ocl::current_context())) {}

  cl_mem from() const { return source.handle().opencl_handle().get(); }
  cl_mem to() const { return target.handle().opencl_handle().get(); }

  viennacl::matrix<float> source, target;
  std::size_t bytes;
  vx::runtime::queue& queue;
};

trial copy_by_kernel(copy_data& data) {
  const bool on_cpu = data.queue.device().kind == vx::device_kind::cpu;
  const std::string packet = on_cpu ? "float16" : "float4";
  const std::size_t packets = data.bytes / (on_cpu ? 64 : 16);
  const std::size_t group_size = std::min<std::size_t>(256, data.queue.device().max_group_size);
  const auto kernel = data.queue.kernel_for(
      "__kernel void statement(__global " + packet + "* restrict to, const __global " + packet +
      "* restrict from) { to[get_global_id(0)] = from[get_global_id(0)]; }");
  return {[=, &data] {
            kernel->push(data.to());
            kernel->push(data.from());
            kernel->launch(data.queue.get(), packets / group_size, group_size);
          },
          2 * data.bytes};
}

trial copy_by_driver(copy_data& data) {
  return {[&data] {
            vx::runtime::check(clEnqueueCopyBuffer(data.queue.get(), data.from(), data.to(), 0, 0,
                                                   data.bytes, 0, nullptr, nullptr),
                               "copying");
          },
          2 * data.bytes};
}

trial copy_by_statement(copy_data& data) {
  return {[&data] { data.target = vx::lazy(data.source); },
          2 * data.source.size1() * data.source.size2() * sizeof(float)};
}

void add_copies(std::size_t size) {
  const std::string work = "copy/float/" + std::to_string(size);
  add(work, "plain_kernel", [=] { return copy_by_kernel(data_for<copy_data>(size)); });
  add(work, "driver", [=] { return copy_by_driver(data_for<copy_data>(size)); });
  add(work, "statement", [=] { return copy_by_statement(data_for<copy_data>(size)); });
}

const section copies_section(0, [](const machine& target) { add_copies(target.side); });

}  // namespace
}  // namespace bench
