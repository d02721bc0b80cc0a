#pragma once

#include <cstddef>
#include <vector>

/// Large arrays. Touching fresh memory in pages of 4 KiB, or on one core, takes as long as parsing
/// the numbers that fill it.
namespace viennacl::ext::io {

// These three are advice to the system about the whole huge pages within some memory.

void prefer_huge_pages(void* start, std::size_t bytes);
void fault_in_on_all_cores(void* start, std::size_t bytes);
void give_back_pages(void* start, std::size_t bytes);

/// For a vector or a string.
template <class Container>
void reserve_on_huge_pages(Container& container, std::size_t size) {
  container.reserve(size);
  prefer_huge_pages(container.data(), size * sizeof(typename Container::value_type));
}

template <class T>
void resize_on_huge_pages(std::vector<T>& entries, std::size_t size) {
  if (size > entries.capacity()) {
    reserve_on_huge_pages(entries, size);
    fault_in_on_all_cores(entries.data(), size * sizeof(T));
  }
  entries.resize(size);
}

/// Frees the memory of a vector's first entries, which must not be read again.
template <class T>
void discard_front(std::vector<T>& entries, std::size_t count) {
  give_back_pages(entries.data(), count * sizeof(T));
}

}  // namespace viennacl::ext::io
