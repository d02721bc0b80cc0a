#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/codegen/element_type.hpp"

/// NumPy's file of one array. A mask takes a byte for each entry there.
namespace viennacl::ext::io {

/// A view of a file's bytes.
struct npy_array {
  /// The entry at a place in `data`, exactly.
  long double operator[](std::size_t stored) const;

  codegen::element_type type = codegen::element_type::f64;
  std::vector<std::size_t> shape{};
  bool fortran_order = false;
  bool is_swapped = false;  ///< has the other byte order than this machine
  std::string_view data{};  ///< all entries, at any alignment
};

bool is_npy(std::string_view bytes);

/// Throws a file_error unless the bytes hold all that their header claims; `name` is for that.
npy_array parse_npy(std::string_view bytes, std::string_view name);

/// What must precede the entries, in this machine's byte order, to make a file of them.
std::string npy_header(codegen::element_type type, std::span<const std::size_t> shape,
                       bool fortran_order = false);

/// An array of at most two dimensions as rows and columns. A vector is one column.
class npy_matrix {
 public:
  npy_matrix(std::string_view bytes, std::string_view name);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  bool is_floating() const { return codegen::is_floating(array_.type); }
  long double operator()(std::size_t row, std::size_t column) const {
    return array_[array_.fortran_order ? column * rows_ + row : row * columns_ + column];
  }

 private:
  npy_array array_;
  std::size_t rows_ = 0, columns_ = 0;
};

}  // namespace viennacl::ext::io
