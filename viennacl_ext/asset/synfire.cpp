#include "viennacl_ext/asset/synfire.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "viennacl_ext/runtime/fraction.hpp"

namespace viennacl::ext::asset {

spike_trains synfire_recording::trains(std::uint64_t seed) const {
  std::mt19937_64 random(seed);
  const auto interval = [&] { return -std::log1p(-runtime::fraction_of(random())) / rate; };
  spike_trains all(neurons);
  for (std::size_t neuron = 0; neuron < neurons; ++neuron) {
    double time = 0;
    while ((time += interval()) < span().stop) all[neuron].push_back(time);
  }
  return planted_in(std::move(all));
}

spike_trains synfire_recording::planted_in(spike_trains others) const {
  for (std::size_t neuron = 0; neuron < std::min(groups * group_size, others.size()); ++neuron) {
    for (const std::size_t onset : {onsets.row, onsets.column}) {
      const std::size_t bin = onset + neuron / group_size;
      others[neuron].push_back((static_cast<double>(bin) + 0.5) * bin_size);
    }
  }
  return others;
}

bool synfire_recording::is_among(std::span<const sequence> found) const {
  const auto is_planted = [this](const synchronous_event& event) {
    const std::size_t group = event.bins.row - onsets.row;
    const auto members = std::ranges::count(
        event.neurons, group, [this](std::size_t neuron) { return neuron / group_size; });
    return group < groups && event.bins.column == onsets.column + group &&
           static_cast<std::size_t>(members) == group_size;
  };
  return std::ranges::any_of(found, [&](const sequence& each) {
    return 2 * static_cast<std::size_t>(std::ranges::count_if(each.events, is_planted)) > groups;
  });
}

}  // namespace viennacl::ext::asset
