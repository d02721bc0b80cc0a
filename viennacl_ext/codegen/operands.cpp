#include "viennacl_ext/codegen/operands.hpp"

#include <atomic>

namespace viennacl::ext::codegen {

std::uint64_t argument::next_identity() {
  static constinit std::atomic<std::uint64_t> next = 0;
  return next.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace viennacl::ext::codegen
