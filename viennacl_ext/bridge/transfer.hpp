#pragma once

#include <cstddef>

#include "viennacl_ext/bridge/array.hpp"
#include "viennacl_ext/runtime/buffer_pool.hpp"

/// Copies between arrays and host memory of the same element type (one bool per entry, for a mask).
namespace viennacl::ext::bridge {

/// Host memory holds rows or columns that are `pitch` entries apart. A vector is one line.
struct host_layout {
  std::size_t pitch = 0;
  bool row_major = true;
};

/// The host memory is free again on return. If the orders differ, the device reorders.
void upload(array& target, const void* host, host_layout layout);
void download(const array& source, void* host, host_layout layout);

/// A new row-major array with the contents of gapless host memory.
template <class T>
array upload_new(const T* host, const domain& where) {
  array fresh = allocate(codegen::element_type_of<T>(), where, true, contents::unset);
  upload(fresh, host, {where.shape[codegen::column]});
  return fresh;
}

/// An array in pooled memory, with no gaps between its lines unless it is a mask.
class temporary {
 public:
  temporary(codegen::element_type type, const domain& where, bool row_major);
  array& get() { return array_; }

 private:
  array array_;
  runtime::buffer_pool::lease lease_;
};

/// Evaluates a scalar as `type` and waits for it.
void read_back(const assignable& value, context_pointer context, codegen::element_type type,
               void* host);

/// Throws a shape_error unless host data of this shape fills `device` exactly.
void require_same_shape(std::string_view operation, const codegen::shape& host,
                        const codegen::shape& device);

}  // namespace viennacl::ext::bridge
