#pragma once

#include <cstddef>
#include <iosfwd>
#include <vector>

#include "viennacl_ext/bridge/array.hpp"
#include "viennacl_ext/runtime/ledger.hpp"

/// What the bit-packed containers do, whatever their rank and order.
namespace viennacl::ext::bridge {

/// One entry of a mask. Each use is a round trip to the device.
class bit_reference {
 public:
  /// Throws a shape_error if the entry is outside the mask.
  bit_reference(const array& mask, std::size_t row, std::size_t column);
  bit_reference(const bit_reference&) = default;
  ~bit_reference() = default;

  operator bool() const;
  bit_reference& operator=(bool kept);
  bit_reference& operator=(const bit_reference& other) { return *this = static_cast<bool>(other); }

 private:
  std::uint32_t read_word() const;

  runtime::buffer memory_;
  runtime::claim claim_;
  context_pointer context_;
  std::size_t bit_;
};

/// New entries are false.
void resize_mask(array& mask, const codegen::shape& shape, bool preserve);
void clear_mask(array& mask);

/// A host mask is a list of rows, or one list for a vector. An empty destination takes the size
/// of the source.
void copy_mask(const std::vector<bool>& host, array& mask);
void copy_mask(const std::vector<std::vector<bool>>& host, array& mask);
void copy_mask(const array& mask, std::vector<bool>& host);
void copy_mask(const array& mask, std::vector<std::vector<bool>>& host);

/// In ViennaCL's format: [3](1,0,1) and [2,2]((1,0),(0,1)).
std::ostream& print_mask(std::ostream& out, const array& mask);

}  // namespace viennacl::ext::bridge
