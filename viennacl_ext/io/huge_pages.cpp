#include "viennacl_ext/io/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>
#include <span>

#include "viennacl_ext/io/parallel.hpp"

namespace viennacl::ext::io {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::span<char> whole_huge_pages(void* start, std::size_t bytes) {
  if (std::align(huge_page, huge_page, start, bytes) == nullptr) return {};
  return {static_cast<char*>(start), bytes / huge_page * huge_page};
}

void advise(std::span<char> pages, int advice) {
  if (!pages.empty()) madvise(pages.data(), pages.size(), advice);
}

}  // namespace

void prefer_huge_pages(void* start, std::size_t bytes) {
  advise(whole_huge_pages(start, bytes), MADV_HUGEPAGE);
}

void fault_in_on_all_cores(void* start, std::size_t bytes) {
  const std::span<char> pages = whole_huge_pages(start, bytes);
  for_each_in_parallel(pages.size() / huge_page, [pages](std::size_t page) {
    advise(pages.subspan(page * huge_page, huge_page), MADV_POPULATE_WRITE);
  });
}

void give_back_pages(void* start, std::size_t bytes) {
  advise(whole_huge_pages(start, bytes), MADV_DONTNEED);
}

}  // namespace viennacl::ext::io
