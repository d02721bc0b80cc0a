#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace viennacl::ext::graphs {

/// On the host, of fewer than 2^32 members. A root is its set's smallest member.
class disjoint_sets {
 public:
  explicit disjoint_sets(std::size_t size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  std::size_t root_of(std::size_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }
  /// False if they were in one set already.
  bool unite(std::size_t a, std::size_t b) {
    a = root_of(a);
    b = root_of(b);
    parent_[std::max(a, b)] = static_cast<std::uint32_t>(std::min(a, b));
    return a != b;
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace viennacl::ext::graphs
