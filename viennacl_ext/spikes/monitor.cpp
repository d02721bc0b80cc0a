#include "viennacl_ext/spikes/monitor.hpp"

#include <algorithm>

namespace viennacl::ext::spikes {

using runtime::concat;

void monitor::record(const thresholder& cells) {
  const std::int64_t step = cells.steps() - 1;
  if (step <= last_step_) {
    throw argument_error(
        step < 0 ? "monitor: the thresholder has made no step yet"
                 : concat("monitor: step ", last_step_,
                          " is recorded already; use one monitor for each thresholder"));
  }
  if (buffer_.size1() == 0) {
    // Positions in the buffer must fit 32 bits.
    const std::size_t bits = 8 * std::min<std::size_t>(buffer_bytes_, (1 << 28) - 1);
    const std::size_t rows = bits / codegen::round_up(cells.neurons() + 1, codegen::block_bits);
    buffer_ =
        broadcast(as_row(cells.spiked()), std::clamp<std::size_t>(rows, 1, 8192), cells.neurons());
  }
  if (buffered_steps_.size() == buffer_.size1()) read_back();
  ext::row(buffer_, buffered_steps_.size()) = cells.spiked();
  buffered_steps_.push_back(step);
  last_step_ = step;
}

const std::vector<spike>& monitor::spikes() {
  read_back();
  return spikes_;
}

void monitor::read_back() {
  const std::size_t neurons = buffer_.size2();
  const auto recorded = ext::project(buffer_, range(0, buffered_steps_.size()), range(0, neurons));
  const auto count =
      static_cast<std::size_t>(recorded.shape().empty() ? 0 : ext::to_eigen(ext::count(recorded)));
  if (count > 0) {
    if (positions_.capacity() < count) {
      positions_.storage() = {codegen::element_type::i32,
                              std::min(2 * count, buffer_.size1() * neurons),
                              recorded.domain().context};
    }
    positions_ = nonzero(recorded);
    // Not an Eigen vector, which must not be allocated in the compiled library.
    std::vector<std::int32_t> found(count);
    bridge::download(positions_.storage().entries(count), found.data(), {});
    for (const std::int32_t position : found) {
      const auto place = static_cast<std::size_t>(position);
      spikes_.push_back(
          {buffered_steps_[place / neurons], static_cast<std::int32_t>(place % neurons)});
    }
  }
  buffered_steps_.clear();
}

}  // namespace viennacl::ext::spikes
