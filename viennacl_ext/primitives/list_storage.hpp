#pragma once

#include <cstddef>

#include "viennacl_ext/bridge/array.hpp"

namespace viennacl::ext::primitives {

/// One buffer with room for `capacity` entries, followed by their count as a 32-bit integer.
class list_storage {
 public:
  /// It takes the capacity that the first assignment could need.
  explicit list_storage(codegen::element_type type) { buffer_.view.type = type; }
  /// Throws a shape_error if a 32-bit count could not fill it.
  list_storage(codegen::element_type type, std::size_t capacity, bridge::context_pointer context);

  /// In the memory of a vector that is longer by one entry of at least 32 bits.
  explicit list_storage(const bridge::array& borrowed)
      : capacity_(borrowed.view.shape[codegen::row] - 1), buffer_(borrowed) {}

  /// This list or, if it is unshaped, one with room for all `entries`. Throws if it is in another
  /// context than they are.
  list_storage shaped_for(std::string_view operation, const bridge::domain& entries) const;

  /// Expressions of the former entries become stale, unless `successor` has the same memory.
  void replace(list_storage successor);

  /// Whether an entry may occur twice, which positions from nonzero() cannot.
  bool may_repeat = false;

  bool is_unshaped() const { return !buffer_.view.buffer; }
  codegen::element_type type() const { return buffer_.view.type; }
  std::size_t capacity() const { return capacity_; }

  bridge::array& buffer() { return buffer_; }
  const bridge::array& buffer() const { return buffer_; }
  bridge::array entries(std::size_t count) const;
  /// Throws an argument_error if the list is unshaped.
  bridge::array count() const;
  /// Waits for the device.
  std::size_t size() const;
  void clear() const;

 private:
  std::size_t capacity_ = 0;
  bridge::array buffer_;
};

}  // namespace viennacl::ext::primitives
