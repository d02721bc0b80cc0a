#pragma once

#include <cstddef>

#include "viennacl_ext/bridge/array.hpp"

/// Copies between arrays and host memory of the same element type (one bool per entry, for a mask)
/// and the same storage order, whose lines are `host_pitch` entries apart.
namespace viennacl::ext::bridge {

/// The host memory is free again on return.
void upload(array& target, const void* host, std::size_t host_pitch);
void download(const array& source, void* host, std::size_t host_pitch);

/// A new row-major array with the contents of gapless host memory.
template <class T>
array upload_new(const T* host, const domain& where) {
  array fresh = allocate(codegen::element_type_of<T>(), where, true, contents::unset);
  upload(fresh, host, where.shape[codegen::column]);
  return fresh;
}

/// Throws a shape_error unless host data of this shape fills `device` exactly.
void require_same_shape(const codegen::shape& host, const array& device);

}  // namespace viennacl::ext::bridge
