#include "viennacl_ext/bridge/stock_containers.hpp"

#include <bit>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/ledger.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {
namespace {

using runtime::concat;

template <class Value>
Value ask(cl_mem buffer, cl_mem_info key) {
  return runtime::query<Value>(clGetMemObjectInfo, buffer, key);
}

}  // namespace

array array_in(const backend::mem_handle& handle, const codegen::array_view& view, bool row_major,
               hold how) {
  if (view.shape.empty()) {
    array empty = lay_out(view.type, view.shape, row_major);
    if (handle.raw_size() != 0) empty.unshaped = false;  // An empty view cannot grow.
    return empty;
  }
  if (view.shape.dimensions == codegen::scalar_dimensions &&
      handle.get_active_handle_id() == MEMORY_NOT_INITIALIZED) {
    return unshaped_array(view.type, view.shape.dimensions);
  }
  if (handle.get_active_handle_id() != OPENCL_MEMORY) {
    throw context_error(concat(describe(view.shape),
                               " is not in OpenCL memory; if it is in main memory, "
                               "move it with vx::migrate"));
  }
  cl_mem buffer = handle.opencl_handle().get();
  const std::size_t entry_bytes = bits_of(view.type) / 8;
  const auto bytes = ask<std::size_t>(buffer, CL_MEM_SIZE);
  if (handle.raw_size() > bytes && static_cast<cl_uint>(handle.raw_size()) == bytes) {
    throw shape_error(concat(describe(view.shape), " lies in a container of ", handle.raw_size(),
                             " bytes, which ViennaCL has cut short to ", bytes,
                             ". Above 4 GiB, construct a container from one of our expressions"));
  }
  if (view.end() > bytes / entry_bytes || view.begin() > view.offset) {
    throw shape_error(concat(describe(view.shape), " needs ", view.end() * entry_bytes,
                             " bytes, but its buffer has ", bytes));
  }
  array found{view, runtime::buffer::share(how == hold::shared ? buffer : nullptr),
              &handle.opencl_handle().context(), row_major};
  found.view.buffer = buffer;
  found.view.capacity = bytes / entry_bytes;
  found.view.parent = ask<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
  if (found.view.parent) found.view.parent_offset = ask<std::size_t>(buffer, CL_MEM_OFFSET);
  return found;
}

// The stamp stands in for the handle's address in main memory, which is idle while it is on a
// device.
void stamp(backend::mem_handle& handle, std::shared_ptr<void> witness) {
  if (handle.get_active_handle_id() != OPENCL_MEMORY) return;
  handle.ram_handle() = {std::bit_cast<char*>(runtime::ledger::get().now()),
                         [held = std::move(witness)](char* /*stamp*/) {}};
}

void give_up(backend::mem_handle& handle) {
  runtime::ledger::get().give_up(handle.opencl_handle().get());
  stamp(handle);
}

// Its members are all inline, so none can be replaced. But when it ends it releases its buffers in
// the order of these parameters, whereas each way of refilling it begins with the starts or the
// columns.
void watch_sparse(const backend::mem_handle& weights, const backend::mem_handle& columns,
                  const backend::mem_handle& blocks, const backend::mem_handle& starts) {
  const auto buffer = [](const backend::mem_handle& part) { return part.opencl_handle().get(); };
  runtime::ledger& ledger = runtime::ledger::get();
  ledger.expect_release(buffer(columns), buffer(weights));
  ledger.expect_release(buffer(starts), buffer(blocks) ? buffer(blocks) : buffer(columns));
}

array dense_array_in(const backend::mem_handle& handle, const codegen::array_view& view,
                     bool row_major, hold how) {
  array found = array_in(handle, view, row_major, how);
  runtime::ledger::get().require_current(
      found.view.buffer, std::bit_cast<runtime::ledger::moment>(handle.ram_handle().get()));
  return found;
}

void hand_over(runtime::buffer memory, const ocl::context& context, std::size_t bytes,
               backend::mem_handle& handle) {
  handle.switch_active_handle_id(OPENCL_MEMORY);
  handle.opencl_handle() = memory.release();
  handle.opencl_handle().context(context);
  handle.raw_size(bytes);
}

}  // namespace viennacl::ext::bridge
