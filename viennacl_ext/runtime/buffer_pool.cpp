#include "viennacl_ext/runtime/buffer_pool.hpp"

#include <algorithm>
#include <new>

#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext::runtime {

buffer_pool::lease buffer_pool::borrow(std::size_t bytes) {
  if (bytes == 0) return {*this, {}};
  block found = take_nearest(bytes);
  if (found.bytes >= bytes) return {*this, std::move(found)};

  // What has just outgrown a buffer may grow further.
  if (found.memory) bytes += std::min({bytes / 8, std::size_t{1} << 26, most_spare_bytes(bytes)});
  found = {};
  return {*this, {owner_.allocate(bytes), bytes}};
}

void buffer_pool::release_idle() {
  const std::scoped_lock lock(mutex_);
  idle_.clear();
  idle_bytes_ = 0;
}

std::size_t buffer_pool::most_spare_bytes(std::size_t bytes) const {
  const std::size_t memory = owner_.device().memory_bytes;
  return std::clamp(bytes, memory / 1024, memory / 64);
}

buffer_pool::block buffer_pool::take_nearest(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  auto nearest = std::ranges::lower_bound(idle_, bytes, {}, &block::bytes);
  if (nearest == idle_.end() || nearest->bytes - bytes > most_spare_bytes(bytes)) {
    if (nearest == idle_.begin() || 2 * (--nearest)->bytes <= bytes) return {};
  }
  block taken = std::move(*nearest);
  idle_.erase(nearest);
  idle_bytes_ -= taken.bytes;
  return taken;
}

void buffer_pool::take_back(block returned) noexcept try {
  const std::scoped_lock lock(mutex_);
  const std::size_t bytes = returned.bytes;
  idle_.insert(std::ranges::lower_bound(idle_, bytes, {}, &block::bytes), std::move(returned));
  idle_bytes_ += bytes;
  while (idle_bytes_ > owner_.device().memory_bytes / 4) {
    idle_bytes_ -= idle_.back().bytes;
    idle_.pop_back();
  }
} catch (const std::bad_alloc&) {
  // The buffer is released instead.
}

}  // namespace viennacl::ext::runtime
