// A recurrent network of spiking neurons, in which no step waits for the device.

#include <iostream>

#include <viennacl_ext/spikes.hpp>

namespace vx = viennacl::ext;
using namespace viennacl::linalg;

int main() try {
  vx::use_device();
  constexpr std::size_t neurons = 500;
  // W(i, j) is the jump in neuron i when j spikes; the last fifth inhibit. A compressed_matrix
  // would work in its place.
  const viennacl::matrix<float> W =
      element_prod(vx::bernoulli(neurons, neurons, 0.1, {.seed = 1}),
                   vx::as_row(vx::where(vx::indices(neurons) < 400, 0.02F, -0.1F)));
  viennacl::vector<float> v = vx::uniform(neurons, {.seed = 2});

  vx::spikes::thresholder cells(neurons, 20);  // Refractory for 20 steps.
  vx::spikes::monitor recording;
  const auto next = vx::where(cells.ready(), v + 0.005 * (1.1 - vx::lazy(v)), v);

  const vx::counters before = vx::statistics();
  for (int step = 0; step < 2000; ++step) {
    cells.threshold(v, next, next > 1);
    v += prod(W, cells.spiked());
    cells.reset(v, 0);
    recording.record(cells);
  }
  const std::uint64_t waits = (vx::statistics() - before).waits;

  std::cout << "waits " << waits << "\nspikes " << recording.spikes().size() << '\n';
  return waits == 0 && recording.spikes().size() > neurons ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
