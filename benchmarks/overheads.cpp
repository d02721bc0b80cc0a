// What a cached statement and a transfer cost beyond the bare OpenCL calls.

#include "harness.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace bench {
namespace {

using vx::runtime::check;

vx::runtime::queue& current_queue() {
  return vx::bridge::queue_of(viennacl::ocl::current_context());
}

cl_mem buffer_of(const auto& container) { return container.handle().opencl_handle().get(); }

struct short_vectors {
  explicit short_vectors(std::size_t size)
      : x(vx::uniform(size, {})), y(vx::lazy(x)), z(vx::lazy(x)) {}
  viennacl::vector<float> x, y, z;
};

/// Sets its arguments for each launch, as a program with more than one statement must.
trial bare_launch(short_vectors& d) {
  vx::runtime::queue& queue = current_queue();
  const auto kernel = queue.kernel_for(
      "__kernel void statement(__global float* z, float a, const __global float* x, const __global "
      "float* y, uint n) { uint i = get_global_id(0); if (i < n) z[i] = a * x[i] + y[i]; }");
  return {[&, kernel] {
    kernel->push(buffer_of(d.z));
    kernel->push(2.F);
    kernel->push(buffer_of(d.x));
    kernel->push(buffer_of(d.y));
    kernel->push(static_cast<cl_uint>(d.z.size()));
    kernel->launch(queue.get(), 1, d.z.size());
  }};
}

struct transferred {
  explicit transferred(std::size_t size)
      : same_order(noise<float>(size, size, 1)),
        other_order(same_order),
        A(vx::to_device(same_order)) {}

  std::size_t bytes() const { return A.size1() * A.size2() * sizeof(float); }

  row_major_matrix<float> same_order;
  Eigen::MatrixXf other_order;
  viennacl::matrix<float> A;
};

void add_transfers_of(std::size_t size) {
  const auto add_way = [size](const std::string& direction, const char* way,
                              void (*move)(transferred&)) {
    add(direction + "/float/" + std::to_string(size), way,
        [=] { return trial{[&d = data_for<transferred>(size), move] { move(d); }}; });
  };
  add_way("upload", "bare", [](transferred& d) {
    check(clEnqueueWriteBuffer(current_queue().get(), buffer_of(d.A), CL_TRUE, 0, d.bytes(),
                               d.same_order.data(), 0, nullptr, nullptr),
          "uploading");
  });
  add_way("upload", "same_order", [](transferred& d) { vx::copy(d.same_order, d.A); });
  add_way("upload", "other_order", [](transferred& d) { vx::copy(d.other_order, d.A); });
  add_way("download", "bare", [](transferred& d) {
    check(clEnqueueReadBuffer(current_queue().get(), buffer_of(d.A), CL_TRUE, 0, d.bytes(),
                              d.same_order.data(), 0, nullptr, nullptr),
          "downloading");
  });
  add_way("download", "same_order", [](transferred& d) { vx::copy(d.A, d.same_order); });
  add_way("download", "other_order", [](transferred& d) { vx::copy(d.A, d.other_order); });
}

void add_launches() {
  constexpr std::size_t size = 64;
  const std::string work = "launch/float/" + std::to_string(size);
  add(work, "bare", [] { return bare_launch(data_for<short_vectors>(size)); });
  add(work, "ours", [] {
    return trial{[&d = data_for<short_vectors>(size)] { d.z = 2.F * vx::lazy(d.x) + d.y; }};
  });
  add(work, "viennacl",
      [] { return trial{[&d = data_for<short_vectors>(size)] { d.z = 2.F * d.x + d.y; }}; });
}

void add_transfers() {
  add_transfers_of(4096);
  add_transfers_of(4000);  // ViennaCL pads its lines.
}

const section overheads_section(40, [](const machine& /*target*/) {
  add_launches();
  add_transfers();
});

}  // namespace
}  // namespace bench
