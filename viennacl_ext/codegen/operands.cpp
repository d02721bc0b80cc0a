#include "viennacl_ext/codegen/operands.hpp"

#include <atomic>

namespace viennacl::ext::codegen {

argument::identity argument::next_identity() {
  // Threads take them in blocks, which spares nearly all the atomic additions.
  constexpr std::uint64_t block = 1 << 16;
  static constinit std::atomic<std::uint64_t> next_block = 0;
  static constinit thread_local std::uint64_t next = 0;
  if (next % block == 0) next = next_block.fetch_add(block, std::memory_order_relaxed);
  return {&next_block, next++};
}

}  // namespace viennacl::ext::codegen
