#pragma once

#include <cstddef>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"

namespace viennacl::ext::primitives {

/// Sorts 32-bit numbers, typically positions, by keys of any length: for each word of the keys,
/// the least significant first, fill codes() and call by_codes().
class radix_sort {
 public:
  /// `order` is not empty, has no gaps and outlives the sort.
  explicit radix_sort(const bridge::array& order);

  /// Room for a 32-bit code for each number, in the numbers' present order.
  cl_mem codes() { return codes_.get().view.buffer; }
  /// Reorders the numbers, stably, by codes that are below 2^bits. The codes are used up.
  void by_codes(std::size_t bits);

 private:
  launcher launch_;
  codegen::array_view order_;
  bridge::temporary codes_;
  bridge::temporary spares_;  ///< codes and then numbers, so that one idle buffer can serve both
};

}  // namespace viennacl::ext::primitives
