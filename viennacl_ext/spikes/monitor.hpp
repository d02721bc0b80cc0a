#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "viennacl_ext/spikes/spike.hpp"
#include "viennacl_ext/spikes/thresholder.hpp"

namespace viennacl::ext::spikes {

/// Records one thresholder's spikes on the device, and reads them back when its buffer is full.
/// The buffer takes a bit per neuron and step, so no amount of firing can overflow it.
class monitor {
 public:
  /// The buffer holds at least one step, however small this is.
  explicit monitor(std::size_t buffer_bytes = std::size_t{16} << 20)
      : buffer_bytes_(buffer_bytes) {}

  /// Records the last step. Throws an argument_error if there is none, or if it was recorded.
  void record(const thresholder& cells);

  /// All spikes so far, by step and then by neuron. Waits for the device.
  const std::vector<spike>& spikes();
  /// Likewise, but forgets them, for runs whose spikes would not fit in memory.
  std::vector<spike> take() {
    read_back();
    return std::exchange(spikes_, {});
  }

  void migrate_with(migration& move) { move.add(buffer_, positions_); }

 private:
  void read_back();

  std::size_t buffer_bytes_;
  matrix<bool> buffer_;
  list<std::int32_t> positions_;
  std::vector<std::int64_t> buffered_steps_;
  std::int64_t last_step_ = -1;
  std::vector<spike> spikes_;
};

}  // namespace viennacl::ext::spikes
