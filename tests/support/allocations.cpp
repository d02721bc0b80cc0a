#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

// Counts the test program's allocations. Not inlined, or GCC sees new paired with free.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++host_allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++host_allocations;
  return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}
