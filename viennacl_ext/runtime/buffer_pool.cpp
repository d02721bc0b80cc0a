#include "viennacl_ext/runtime/buffer_pool.hpp"

#include <algorithm>

#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext::runtime {

buffer_pool::lease buffer_pool::borrow(std::size_t bytes) {
  if (bytes == 0) return {*this, {}};
  const std::scoped_lock lock(mutex_);
  const auto remove = [this](auto idle) {
    block removed = std::move(*idle);
    idle_.erase(idle);
    idle_bytes_ -= removed.bytes;
    return removed;
  };
  const auto fitting = std::ranges::lower_bound(idle_, bytes, {}, &block::bytes);
  if (fitting != idle_.end()) return {*this, remove(fitting)};

  // The new buffer replaces one that was too small, which goes first to make room.
  if (!idle_.empty()) {
    remove(idle_.end() - 1);
    --blocks_;
  }
  const std::size_t with_headroom = bytes + std::min<std::size_t>(bytes / 8, 1 << 26);
  idle_.reserve(blocks_ + 1);  // So that taking back cannot fail.
  block added{owner_.allocate(with_headroom), with_headroom};
  ++blocks_;
  return {*this, std::move(added)};
}

void buffer_pool::take_back(block returned) noexcept {
  const std::scoped_lock lock(mutex_);
  if (idle_bytes_ + returned.bytes > owner_.device().memory_bytes / 4) {
    --blocks_;
    return;
  }
  idle_bytes_ += returned.bytes;
  const auto place = std::ranges::lower_bound(idle_, returned.bytes, {}, &block::bytes);
  idle_.insert(place, std::move(returned));
}

}  // namespace viennacl::ext::runtime
