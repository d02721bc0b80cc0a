#pragma once

#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

#include "viennacl_ext/runtime/opencl.hpp"

namespace viennacl::ext::runtime {

class queue;

/// The temporaries of one queue. Its commands run in order, so a buffer is free for the next user
/// as soon as the work on it is enqueued.
class buffer_pool {
  struct block {
    buffer memory;
    std::size_t bytes = 0;
  };

 public:
  /// Returns its buffer to the pool when it ends.
  class lease {
   public:
    lease(buffer_pool& pool, block held) : pool_(pool), held_(std::move(held)) {}
    lease(lease&&) = default;
    ~lease() {
      if (held_.memory) pool_.take_back(std::move(held_));
    }

    cl_mem get() const { return held_.memory.get(); }

   private:
    buffer_pool& pool_;
    block held_;
  };

  explicit buffer_pool(const queue& owner) : owner_(owner) {}

  /// At least `bytes` with any contents; no buffer for 0.
  lease borrow(std::size_t bytes);
  void release_idle();

 private:
  /// How far a lease may exceed its request. Unlike an idle block, it cannot give way when memory
  /// runs short.
  std::size_t most_spare_bytes(std::size_t bytes) const;
  /// The smallest idle block that fits, else one that is a little too small and makes way for
  /// a larger, else an empty one.
  block take_nearest(std::size_t bytes);
  void take_back(block returned) noexcept;

  const queue& owner_;
  std::mutex mutex_;
  std::vector<block> idle_;  ///< smallest first
  std::size_t idle_bytes_ = 0;
};

}  // namespace viennacl::ext::runtime
