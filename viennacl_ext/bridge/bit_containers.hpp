#pragma once

#include <cstddef>
#include <iosfwd>
#include <utility>
#include <vector>

#include "viennacl_ext/bridge/bit_array.hpp"
#include "viennacl_ext/bridge/hooks.hpp"
#include "viennacl_ext/bridge/statement.hpp"

namespace viennacl::ext {
/// A base that lets argument-dependent look-up find this namespace's functions.
struct lookup_tag {};
}  // namespace viennacl::ext

namespace viennacl::ext::bridge {

/// What vector<bool> and matrix<bool> share. Like ViennaCL's containers, they copy their entries
/// when assigned to, and only an empty one changes its size to fit.
template <codegen::dimension_set Dimensions>
class bit_container : public hook<Dimensions>, public lookup_tag {
 public:
  using value_type = bool;
  using cpu_value_type = bool;
  using size_type = std::size_t;

  bit_container(const bit_container& other) : bit_container(other.bits_.row_major) {
    assign(other);
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): only a shape that is too large throws.
  bit_container(bit_container&& other) noexcept
      : bits_(std::exchange(other.bits_, left_behind(other.bits_))) {}
  bit_container& operator=(const bit_container& other) {
    if (this != &other) assign(other);
    return *this;
  }

  /// Sets every entry to false.
  void clear() { clear_mask(bits_); }
  /// The device memory that the entries take, with their padding.
  size_type bytes() const { return bits_.view.capacity / 8; }

  void assign_to(array& target) const final { copy_array(target, bits_); }
  const array& bits() const { return bits_; }
  array& bits() { return bits_; }

 protected:
  explicit bit_container(bool row_major)
      : bits_(unshaped_array(codegen::element_type::mask, Dimensions, row_major)) {}
  bit_container(const codegen::shape& shape, bool row_major, context_pointer context)
      : bits_(allocate(codegen::element_type::mask, {shape, context}, row_major, contents::zero)) {}
  ~bit_container() = default;

  void assign(const assignable& value) {
    array target = bits_;  // A copy, so that an unshaped container stays so if this throws.
    value.assign_to(target);
    replace(bits_, std::move(target));
  }
  void swap_bits(bit_container& other) {
    const array mine = bits_;
    replace(bits_, other.bits_);
    replace(other.bits_, mine);
  }

 private:
  array bits_;
};

template <codegen::dimension_set Dimensions>
array array_of(const bit_container<Dimensions>& mask) {
  return mask.bits();
}

}  // namespace viennacl::ext::bridge

namespace viennacl {

/// A mask of one bit per entry.
template <unsigned Alignment>
class vector<bool, Alignment> final
    : public ext::bridge::bit_container<ext::codegen::vector_dimensions> {
 public:
  vector() : bit_container(true) {}
  /// All entries are false.
  explicit vector(size_type size)
      : bit_container(ext::codegen::shape::vector(size), true, nullptr) {}
  vector(size_type size, const viennacl::context& where)
      : bit_container(ext::codegen::shape::vector(size), true,
                      ext::bridge::opencl_context_of("creating a mask", where)) {}
  vector(const ext::bridge::vector_hook& value) : vector() { assign(value); }

  vector& operator=(const ext::bridge::vector_hook& value) {
    assign(value);
    return *this;
  }

  size_type size() const { return bits().view.shape[ext::codegen::row]; }
  bool empty() const { return size() == 0; }
  void resize(size_type size, bool preserve = true) {
    resize_mask(bits(), ext::codegen::shape::vector(size), preserve);
  }

  ext::bridge::bit_reference operator()(size_type index) { return {bits(), index, 0}; }
  ext::bridge::bit_reference operator[](size_type index) { return (*this)(index); }
  bool operator()(size_type index) const { return ext::bridge::bit_reference(bits(), index, 0); }
  bool operator[](size_type index) const { return (*this)(index); }

  friend void swap(vector& a, vector& b) { a.swap_bits(b); }
  friend std::ostream& operator<<(std::ostream& out, const vector& mask) {
    return print_mask(out, mask.bits());
  }
};

/// A mask of one bit per entry, packed along its rows or its columns.
template <class Order, unsigned Alignment>
class matrix<bool, Order, Alignment> final
    : public ext::bridge::bit_container<ext::codegen::matrix_dimensions> {
 public:
  matrix() : bit_container(row_major()) {}
  /// All entries are false.
  matrix(size_type rows, size_type columns)
      : bit_container(ext::codegen::shape::matrix(rows, columns), row_major(), nullptr) {}
  matrix(size_type rows, size_type columns, const viennacl::context& where)
      : bit_container(ext::codegen::shape::matrix(rows, columns), row_major(),
                      ext::bridge::opencl_context_of("creating a mask", where)) {}
  matrix(const ext::bridge::matrix_hook& value) : matrix() { assign(value); }

  matrix& operator=(const ext::bridge::matrix_hook& value) {
    assign(value);
    return *this;
  }

  static constexpr bool row_major() { return is_row_major<Order>::value; }
  size_type size1() const { return bits().view.shape[ext::codegen::row]; }
  size_type size2() const { return bits().view.shape[ext::codegen::column]; }
  void resize(size_type rows, size_type columns, bool preserve = true) {
    resize_mask(bits(), ext::codegen::shape::matrix(rows, columns), preserve);
  }

  ext::bridge::bit_reference operator()(size_type row, size_type column) {
    return {bits(), row, column};
  }
  bool operator()(size_type row, size_type column) const {
    return ext::bridge::bit_reference(bits(), row, column);
  }

  friend void swap(matrix& a, matrix& b) { a.swap_bits(b); }
  friend std::ostream& operator<<(std::ostream& out, const matrix& mask) {
    return print_mask(out, mask.bits());
  }
};

template <unsigned Alignment>
void copy(const std::vector<bool>& host, vector<bool, Alignment>& mask) {
  ext::bridge::copy_mask(host, mask.bits());
}

template <unsigned Alignment>
void copy(const vector<bool, Alignment>& mask, std::vector<bool>& host) {
  ext::bridge::copy_mask(mask.bits(), host);
}

template <class Order, unsigned Alignment>
void copy(const std::vector<std::vector<bool>>& host_rows, matrix<bool, Order, Alignment>& mask) {
  ext::bridge::copy_mask(host_rows, mask.bits());
}

template <class Order, unsigned Alignment>
void copy(const matrix<bool, Order, Alignment>& mask, std::vector<std::vector<bool>>& host_rows) {
  ext::bridge::copy_mask(mask.bits(), host_rows);
}

}  // namespace viennacl
