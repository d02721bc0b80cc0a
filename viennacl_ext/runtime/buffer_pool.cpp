#include "viennacl_ext/runtime/buffer_pool.hpp"

#include <algorithm>
#include <new>

#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext::runtime {

buffer_pool::lease buffer_pool::borrow(std::size_t bytes) {
  if (bytes == 0) return {*this, {}};
  block found = take_nearest(bytes);
  if (found.bytes >= bytes) return {*this, std::move(found)};

  // The new buffer replaces one that is too small. What has just outgrown that may grow further.
  if (bytes < 2 * found.bytes) bytes += std::min<std::size_t>(bytes / 8, 1 << 26);
  found = {};
  return {*this, {owner_.allocate(bytes), bytes}};
}

void buffer_pool::release_idle() {
  const std::scoped_lock lock(mutex_);
  idle_.clear();
  idle_bytes_ = 0;
}

buffer_pool::block buffer_pool::take_nearest(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return {};
  const auto nearest =
      std::ranges::lower_bound(idle_.begin(), idle_.end() - 1, bytes, {}, &block::bytes);
  block taken = std::move(*nearest);
  idle_.erase(nearest);
  idle_bytes_ -= taken.bytes;
  return taken;
}

void buffer_pool::take_back(block returned) noexcept try {
  const std::scoped_lock lock(mutex_);
  const std::size_t bytes = returned.bytes;
  if (idle_bytes_ + bytes > owner_.device().memory_bytes / 4) return;
  idle_.insert(std::ranges::lower_bound(idle_, bytes, {}, &block::bytes), std::move(returned));
  idle_bytes_ += bytes;
} catch (const std::bad_alloc&) {
  // The buffer is released instead.
}

}  // namespace viennacl::ext::runtime
