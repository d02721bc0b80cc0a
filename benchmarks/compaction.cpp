// Listing the entries above a threshold, by strategy, size and share, and a whole spiking step.

#include <vector>

#include "harness.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/spikes.hpp"

// After ours, which chooses the OpenCL version.
#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/iterator/buffer_iterator.hpp>
#include <boost/compute/lambda.hpp>

namespace bench {
namespace {

struct potentials {
  explicit potentials(std::size_t size)
      : v(vx::uniform(size, {})), host(vx::to_eigen(v)), fired(size), host_fired(size + 1) {}

  viennacl::vector<float> v;
  Eigen::VectorXf host;
  vx::list<int> fired;
  std::vector<int> host_fired;
};

std::size_t branch_free_nonzero(potentials& d, float threshold) {
  const float* v = d.host.data();
  int* fired = d.host_fired.data();
  const auto size = static_cast<int>(d.host.size());
  std::size_t count = 0;
  for (int index = 0; index < size; ++index) {
    fired[count] = index;
    count += v[index] > threshold ? 1 : 0;
  }
  return count;
}

/// Its form of copy_if that gives positions.
trial boost_nonzero(potentials& d, float threshold) {
  namespace compute = boost::compute;
  return {[&d, threshold,
           queue = compute::command_queue(viennacl::ocl::get_queue().handle().get())]() mutable {
    const compute::buffer from(d.v.handle().opencl_handle().get());
    const compute::buffer to(d.fired.storage().buffer().view.buffer);
    compute::detail::copy_index_if(compute::make_buffer_iterator<float>(from, 0),
                                   compute::make_buffer_iterator<float>(from, d.v.size()),
                                   compute::make_buffer_iterator<int>(to, 0),
                                   compute::lambda::_1 > threshold, queue);
  }};
}

constexpr std::array<std::pair<const char*, vx::compaction>, 4> strategies{
    {{"ordered", vx::compaction::ordered},
     {"fastest", vx::compaction::fastest},
     {"local_atomics", vx::compaction::local_atomics},
     {"global_atomics", vx::compaction::global_atomics}}};

void add_nonzero(std::size_t size, double percent, bool with_cpu_peers) {
  const std::string work = vx::runtime::concat("nonzero/", size, "/", percent, "%");
  const auto threshold = static_cast<float>(percent == 100 ? -1 : 1 - percent / 100);
  for (const auto& [name, strategy] : strategies) {
    add(work, name, [size, threshold, how = strategy] {
      auto& d = data_for<potentials>(size);
      return trial{
          .call = [&d, threshold, how] { d.fired = vx::nonzero(vx::lazy(d.v) > threshold, how); },
          .is_right = [&d,
                       threshold] { return d.fired.size() == branch_free_nonzero(d, threshold); }};
    });
  }
  if (!with_cpu_peers) return;
  add(work, "branch_free_loop", [=] {
    return trial{[&d = data_for<potentials>(size), threshold] {
      benchmark::DoNotOptimize(branch_free_nonzero(d, threshold));
    }};
  });
  add(work, "boost_compute", [=] { return boost_nonzero(data_for<potentials>(size), threshold); });
}

trial spiking_step(std::size_t neurons, vx::compaction strategy) {
  const auto cells = std::make_shared<vx::spikes::thresholder>(neurons, 20, strategy);
  const auto own = std::make_shared<viennacl::vector<float>>(vx::uniform(neurons, {}));
  return {[cells, own, &v = *own] {
    const auto next = v + 0.005 * (1.1 - vx::lazy(v));
    cells->step(v, next, next > 1, 0);
  }};
}

void add_compaction(bool on_cpu) {
  for (const std::size_t size : {10'000U, 1U << 20, 1U << 24, 1U << 26}) {
    if (size == 1 << 24 && !on_cpu) continue;
    for (const double percent : {0.1, 1.0, 50.0, 100.0}) {
      add_nonzero(size, percent, size == 1 << 24);
    }
  }
  add("spiking_step/10000", "ordered",
      [] { return spiking_step(10'000, vx::compaction::ordered); });
  add("spiking_step/10000", "fastest",
      [] { return spiking_step(10'000, vx::compaction::fastest); });
  constexpr std::size_t size = 1 << 24;
  add("scan/float/16777216", "ours", [] {
    auto& d = data_for<potentials>(size);
    return trial{[&d, sums = std::make_shared<viennacl::vector<float>>()] {
                   *sums = vx::inclusive_scan(d.v);
                 },
                 2 * size * sizeof(float)};
  });
  add("sort/float/16777216", "ours", [] {
    auto& d = data_for<potentials>(size);
    return trial{
        [&d, sorted = std::make_shared<viennacl::vector<float>>()] { *sorted = vx::sort(d.v); }};
  });
}

const section compactions_section(50, [](const machine& target) { add_compaction(target.is_cpu); });

}  // namespace
}  // namespace bench
