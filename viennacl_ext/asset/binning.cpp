#include "viennacl_ext/asset/binning.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::asset {

using runtime::concat;

bin_grid::bin_grid(const window& span, double bin_size, double tolerance)
    : span_(span), bin_size_(bin_size), tolerance_(tolerance) {
  if (!(bin_size > 0))
    throw argument_error(concat("asset: the bin size must be positive, not ", bin_size));
  if (!(tolerance >= 0 && tolerance < 1)) {
    throw argument_error(concat("asset: the bin tolerance must be in [0, 1), not ", tolerance));
  }
  const double bins = snap((span.stop - span.start) / bin_size);
  const std::string described =
      concat("asset: the window from ", span.start, " to ", span.stop, " s holds ");
  if (!(bins >= 1)) throw argument_error(concat(described, "no bin of ", bin_size, " s"));
  if (bins >= 0x1p30) {
    throw shape_error(concat(described, bins, " bins of ", bin_size,
                             " s, which cannot fit; is the bin size in the right unit?"));
  }
  bins_ = static_cast<std::size_t>(bins);
}

double bin_grid::snap(double steps) const {
  const double whole = std::floor(steps);
  return tolerance_ > 0 && steps - whole >= 1 - tolerance_ ? whole + 1 : whole;
}

std::size_t bin_grid::bin_of(double time) const {
  if (!(time >= span_.start && time <= span_.stop)) return bins_;
  return std::min(static_cast<std::size_t>(snap((time - span_.start) * (1 / bin_size_))), bins_);
}

void require_within(const spike_trains& trains, const window& recording) {
  for (std::size_t neuron = 0; neuron < trains.size(); ++neuron) {
    for (const double time : trains[neuron]) {
      if (time >= recording.start && time <= recording.stop) continue;
      if (std::isnan(time))
        throw argument_error(concat("asset: a spike time of neuron ", neuron, " is NaN"));
      throw argument_error(concat("asset: neuron ", neuron, " has a spike at ", time,
                                  " s, outside the recording from ", recording.start, " to ",
                                  recording.stop, " s"));
    }
  }
}

void require_numbers(const spike_trains& trains) {
  constexpr double forever = std::numeric_limits<double>::infinity();
  require_within(trains, {-forever, forever});
}

binned_trains::binned_trains(const spike_trains& trains, const bin_grid& grid)
    : neurons_(trains.size()), starts_(grid.bins() + 1) {
  require_numbers(trains);
  const auto for_each_spike = [&](auto visit) {
    for (std::size_t neuron = trains.size(); neuron-- > 0;) {
      for (const double time : trains[neuron]) {
        if (const std::size_t bin = grid.bin_of(time); bin < grid.bins()) visit(neuron, bin);
      }
    }
  };
  for_each_spike([&](std::size_t /*neuron*/, std::size_t bin) { ++starts_[bin]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  fired_.resize(starts_.back());
  for_each_spike([&](std::size_t neuron, std::size_t bin) {
    fired_[--starts_[bin]] = static_cast<std::uint32_t>(neuron);
  });
}

matrix<bool, column_major> binned_trains::mask() const {
  matrix<bool, column_major> fresh(neurons_, bins());
  copy_to(fresh);
  return fresh;
}

void binned_trains::copy_to(matrix<bool, column_major>& mask) const {
  const bridge::array& bits = mask.bits();
  bridge::require_same_shape("asset", codegen::shape::matrix(neurons_, bins()), bits.view.shape);
  if (neurons_ == 0) return;
  const std::size_t pitch = bits.view.strides[codegen::column] / codegen::word_bits;
  std::vector<std::uint32_t> words(pitch * bins());
  for (std::size_t bin = 0; bin < bins(); ++bin) {
    for (const std::uint32_t neuron : in_bin(bin))
      words[bin * pitch + neuron / 32] |= 1U << neuron % 32;
  }
  bridge::queue_of(*bits.context)
      .write(bits.view.buffer, {.line_bytes = words.size() * 4}, words.data());
}

matrix<int> binned_trains::counts() const {
  std::vector<int> spikes(neurons_ * bins());
  for (std::size_t bin = 0; bin < bins(); ++bin) {
    for (const std::uint32_t neuron : in_bin(bin)) ++spikes[neuron * bins() + bin];
  }
  return bridge::storage<codegen::matrix_dimensions>(
      bridge::upload_new(spikes.data(), {codegen::shape::matrix(neurons_, bins())}));
}

}  // namespace viennacl::ext::asset
