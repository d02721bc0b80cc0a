#pragma once

#include <memory>

#include "viennacl_ext/bridge/array.hpp"

#include <viennacl/forwards.h>
#include <viennacl/backend/mem_handle.hpp>

/// ViennaCL's own containers and views as arrays.
namespace viennacl::ext::bridge {

/// Keeping a buffer alive costs two calls to the driver, which a target can do without.
enum class hold { shared, borrowed };

/// Completes `view` with the buffer behind `handle`. Throws if that is not OpenCL memory, or is
/// smaller than the view.
array array_in(const backend::mem_handle& handle, const codegen::array_view& view, bool row_major,
               hold how = hold::shared);

/// Makes `handle` own a buffer in place of the one that it had.
void hand_over(runtime::buffer memory, const ocl::context& context, std::size_t bytes,
               backend::mem_handle& handle);

/// Views copy their container's handle, and with it a stamp of when it took its buffer. This one
/// marks `handle` as up to date. The `witness` lives as long as it or any such copy does.
void stamp(backend::mem_handle& handle, std::shared_ptr<void> witness = nullptr);
/// Whatever has referred to the handle's buffer so far is stale, but for the handle itself.
void give_up(backend::mem_handle& handle);

/// Makes the ledger notice when a compressed_matrix with these handles is refilled.
void watch_sparse(const backend::mem_handle& weights, const backend::mem_handle& columns,
                  const backend::mem_handle& blocks, const backend::mem_handle& starts);

/// array_in() for a vector or a matrix, which may be a view whose container has moved on.
array dense_array_in(const backend::mem_handle& handle, const codegen::array_view& view,
                     bool row_major, hold how);

template <class T>
array array_of(const scalar<T>& value, hold how = hold::shared) {
  static_assert(!std::is_same_v<T, bool>, "viennacl_ext: keep a truth value in a scalar<int>.");
  return array_in(value.handle(), {.type = codegen::element_type_of<T>(), .shape = {}}, true, how);
}

template <class T>
array array_of(const vector_base<T>& vector, hold how = hold::shared) {
  return dense_array_in(vector.handle(),
                        {.type = codegen::element_type_of<T>(),
                         .shape = codegen::shape::vector(vector.size()),
                         .offset = vector.start(),
                         .strides = {0, vector.stride(), 0}},
                        true, how);
}

template <class T>
array array_of(const matrix_base<T>& matrix, hold how = hold::shared) {
  const std::size_t row_pitch = matrix.row_major() ? matrix.internal_size2() : 1;
  const std::size_t column_pitch = matrix.row_major() ? 1 : matrix.internal_size1();
  return dense_array_in(
      matrix.handle(),
      {.type = codegen::element_type_of<T>(),
       .shape = codegen::shape::matrix(matrix.size1(), matrix.size2()),
       .offset = matrix.start1() * row_pitch + matrix.start2() * column_pitch,
       .strides = {0, matrix.stride1() * row_pitch, matrix.stride2() * column_pitch}},
      matrix.row_major(), how);
}

}  // namespace viennacl::ext::bridge
