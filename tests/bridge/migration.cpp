#include <viennacl/compressed_matrix.hpp>

#include "support/testing.hpp"
#include "viennacl_ext/nn.hpp"

// These run on two devices where there are two, and otherwise between two contexts.
namespace {

/// A context that a user set up through ViennaCL, with every device of the platform.
viennacl::ocl::context& users_context() {
  static viennacl::ocl::context& context = []() -> auto& {
    std::vector<cl_device_id> ids;
    for (const vx::device& device : vx::devices()) {
      if (device.platform == vx::find_device("").platform) ids.push_back(device.id);
    }
    viennacl::ocl::setup_context(70, ids);
    return viennacl::ocl::get_context(70);
  }
  ();
  return context;
}

}  // namespace

TEST_CASE("containers move from device to device in mid-computation", "[devices]") {
  Eigen::MatrixXi a = random_matrix<int>(30, 200, 1) / 65536;
  const host_mask r = random_matrix<bool>(30, 200, 2);
  auto A = vx::to_device<column_major>(a);
  auto R = vx::to_device(r);
  std::vector<viennacl::vector<int>> list{device_vector({1, 2}), viennacl::vector<int>()};
  viennacl::scalar<int> step = vx::lazy(3);
  const auto before = vx::lazy(A) + 0;

  vx::migrate(viennacl::context(users_context()), A, R, list, step);
  CHECK_THROWS_AS(A = before, vx::argument_error);
  for (const vx::device& device : vx::devices()) {
    A += element_prod(R, step);  // Still under way when the move starts.
    a.array() += 3 * r.cast<int>().array();
    vx::migrate(device, A, R, list, step);
    CHECK(vx::explain(element_prod(A, R)).device == device.name);
    CHECK(A.handle().opencl_handle().context().current_device().id() == device.id);
    CHECK(identical(vx::to_eigen(A), a));
    CHECK(entries_of(list[0]) == std::vector{1, 2});
  }
  CHECK_THROWS_WITH(vx::to_eigen(before), mentions("out of date"));
}

TEST_CASE("ViennaCL's own calls follow, from main memory and for sparse matrices too",
          "[devices]") {
  const viennacl::context main_memory(viennacl::MAIN_MEMORY);
  viennacl::compressed_matrix<float> W(2, 2, main_memory);
  viennacl::copy(std::vector<std::map<unsigned, float>>{{{1, 2.F}}, {{0, 3.F}}}, W);
  viennacl::vector<float> x(2, main_memory);
  viennacl::vector<float> y(2, main_memory);
  viennacl::copy(std::vector{1.F, 10.F}, x);
  vx::migrate(viennacl::context(users_context()), W, x, y);
  vx::migrate(vx::devices().front(), W, x, y);
  y = prod(W, x);
  CHECK(entries_of(y) == std::vector{20.F, 3.F});
  CHECK_THROWS_AS(vx::migrate(main_memory, x), vx::context_error);
}

TEST_CASE("a layer moves between its forward and its backward pass", "[devices]") {
  const auto train = [](bool moves) {
    vx::nn::dropconnect<float, vx::nn::identity> layer(
        vx::to_device(Eigen::MatrixXf::Ones(3, 40)), vx::to_device(Eigen::VectorXf::Ones(3)), 0.5);
    vx::key_sequence keys({.seed = 1});
    layer.forward(vx::broadcast(2.F, 4, 40), keys);
    if (moves) vx::migrate(viennacl::context(users_context()), layer);
    layer.backward(vx::broadcast(1.F, 4, 3));
    layer.update(0.25);
    return vx::to_eigen(layer.weights());
  };
  CHECK(identical(train(true), train(false)));
}

TEST_CASE("statements stay in order when a user switches queue or device", "[devices]") {
  viennacl::ocl::context& context = users_context();
  context.add_queue(context.current_device());
  viennacl::vector<int> counts = vx::broadcast(0, 1 << 20);
  vx::migrate(viennacl::context(context), counts);
  for (std::size_t step = 0; step < 6; ++step) {
    counts += vx::lazy(1);
    context.switch_queue(1);
    counts += vx::lazy(1);
    context.switch_queue(0);
    context.switch_device(context.devices().size() - 1);
    counts += vx::lazy(1);
    context.switch_device(0);
  }
  CHECK(vx::all(vx::lazy(counts) == 18));
}

TEST_CASE("a migration that fails moves nothing", "[.no-fp64]") {
  viennacl::vector<float> fine(3, viennacl::context(viennacl::MAIN_MEMORY));
  viennacl::vector<double> wide(3, viennacl::context(viennacl::MAIN_MEMORY));
  CHECK_THROWS_WITH(vx::migrate(vx::find_device(""), fine, wide), mentions("migrate: double"));
  CHECK(fine.memory_domain() == viennacl::MAIN_MEMORY);
}

TEST_CASE("our allocations, transfers and statements build none of ViennaCL's programs",
          "[devices]") {
  viennacl::ocl::setup_context(80, std::vector{vx::find_device("").id});
  viennacl::ocl::switch_context(80);
  {
    auto A = vx::to_device(Eigen::MatrixXf::Ones(300, 300));
    viennacl::scalar<float> total = vx::sum(A);
    const viennacl::vector<float> x = vx::row(A, 1) * total;
    CHECK(vx::to_eigen(x)[0] == 90000);
    CHECK(viennacl::ocl::current_context().program_num() == 0);
  }
  vx::use_device();
}
