#include "viennacl_ext/asset/dithering.hpp"

#include <algorithm>
#include <cmath>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {

dithered_trains::dithered_trains(const spike_trains& trains, const bin_grid& grid, double dither)
    : shape_(codegen::shape::matrix(trains.size(), grid.bins())) {
  if (!(dither > 0 && dither < grid.bin_size() * 0x1p29)) {
    throw argument_error(runtime::concat(
        "asset: the dither (`monte_carlo.dither`) must be positive and below 2^29 bins, not ",
        dither, " s"));
  }
  require_numbers(trains);
  const window& span = grid.span();
  const auto position_of = [&](double time) {
    return static_cast<std::int64_t>(
        std::floor(((time - span.start) / grid.bin_size() + grid.tolerance()) * 0x1p32));
  };
  reach_ = static_cast<std::size_t>(dither / grid.bin_size() * 0x1p32);
  begin_ = static_cast<std::size_t>(position_of(span.start));
  end_ = std::min(static_cast<std::size_t>(position_of(span.stop)), grid.bins() << 32);

  std::vector<std::int64_t> positions;
  std::vector<std::uint32_t> neurons;
  for (std::size_t neuron = 0; neuron < trains.size(); ++neuron) {
    for (const double time : trains[neuron]) {
      if (time > span.start - dither && time < span.stop + dither)
        positions.push_back(position_of(time));
    }
    std::sort(positions.begin() + std::ssize(neurons), positions.end());
    neurons.resize(positions.size(), static_cast<std::uint32_t>(neuron));
  }
  const bridge::domain spikes{codegen::shape::vector(positions.size())};
  positions_ = bridge::upload_new(positions.data(), spikes);
  neurons_ = bridge::upload_new(neurons.data(), spikes);
}

void dithered_trains::draw(matrix<bool, column_major>& mask, std::uint64_t seed,
                           std::uint32_t surrogate, std::uint32_t axis) const {
  using primitives::by_value;
  const bridge::array& bits = mask.bits();
  bridge::require_same_shape("dither", shape_, bits.view.shape);
  bridge::common_context("dither", bits.context, positions_.context);
  mask.clear();
  const std::size_t spikes = positions_.view.shape.entries();
  if (spikes == 0) return;
  runtime::in_groups_that_fit([&] {
    const primitives::launcher launch(bridge::queue_of(*bits.context));
    const std::size_t run = launch.on_cpu_form() ? 8192 : 1;
    // Other keys than those of vx::bernoulli and vx::uniform for the same seed.
    const std::uint64_t key = seed ^ 0xA55E7D17'4E2B0C91;
    launch(
        {.name = "asset/dither", .includes = {"functions/philox"}, .constants = {{{"RUN", run}}}},
        codegen::divide_up(spikes, run * launch.group_size()), positions_.view.buffer,
        neurons_.view.buffer, spikes, reach_, begin_, end_,
        by_value{cl_uint2{{static_cast<cl_uint>(key), static_cast<cl_uint>(key >> 32)}}},
        by_value{axis}, by_value{surrogate}, bits.view.buffer,
        bits.view.strides[codegen::column] / codegen::word_bits);
  });
}

}  // namespace viennacl::ext::asset
