#include "viennacl_ext/bridge/migration.hpp"

#include <algorithm>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/ledger.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext {

using bridge::queue_of;

migration::migration(const device& destination) : destination_(bridge::context_of(destination)) {}

migration::migration(const viennacl::context& destination)
    : destination_(*bridge::opencl_context_of("migrate", destination)) {}

/// Contexts share no memory, so the bytes pass through the host, a bounded part at a time.
runtime::buffer migration::copy_of(cl_mem memory, const ocl::context& source,
                                   std::size_t bytes) const {
  runtime::buffer copy = queue_of(destination_).allocate(bytes);
  std::vector<std::byte> part(std::min<std::size_t>(bytes, 16 << 20));
  for (std::size_t offset = 0; offset < bytes; offset += part.size()) {
    const runtime::region where{offset, std::min(part.size(), bytes - offset)};
    queue_of(source).read(memory, where, part.data());
    queue_of(destination_).write(copy.get(), where, part.data());
  }
  return copy;
}

void migration::add_memory(backend::mem_handle& handle, bool holds_double) {
  const memory_types place = handle.get_active_handle_id();
  const bool on_device = place == OPENCL_MEMORY && handle.opencl_handle().get() != nullptr;
  if (on_device ? &handle.opencl_handle().context() == &destination_ : handle.raw_size() == 0) {
    return;
  }
  runtime::queue& queue = queue_of(destination_);
  if (holds_double && !queue.device().has_fp64) {
    runtime::throw_missing_fp64("migrate", queue.device());
  }

  if (on_device) {
    cl_mem memory = handle.opencl_handle().get();
    const auto bytes =
        runtime::query<std::size_t>(clGetMemObjectInfo, memory, cl_mem_info{CL_MEM_SIZE});
    handles_.push_back({&handle, copy_of(memory, handle.opencl_handle().context(), bytes), bytes});
    left_.push_back(runtime::buffer::share(memory));
    return;
  }
  if (place != MAIN_MEMORY) throw context_error("migrate: a container is in CUDA memory");
  runtime::buffer copy = queue.allocate(handle.raw_size());
  queue.write(copy.get(), {.line_bytes = handle.raw_size()}, handle.ram_handle().get());
  handles_.push_back({&handle, std::move(copy), handle.raw_size()});
}

void migration::add_array(bridge::array& owner, bool may_change) {
  if (!owner.view.buffer || owner.context == &destination_) return;
  const device& target = queue_of(destination_).device();
  if (owner.view.type == codegen::element_type::f64 && !target.has_fp64) {
    runtime::throw_missing_fp64("migrate", target);
  }
  const std::size_t bytes = owner.view.capacity * bits_of(owner.view.type) / 8;
  arrays_.push_back({&owner, copy_of(owner.memory.get(), *owner.context, bytes), bytes});
  if (may_change) left_.push_back(owner.memory);
}

void migration::commit() {
  queue_of(destination_).finish();  // A device that is out of memory may say so only now.
  for (const runtime::buffer& former : left_) runtime::ledger::get().give_up(former.get());
  for (auto& [handle, copy, bytes] : handles_) {
    bridge::hand_over(std::move(copy), destination_, bytes, *handle);
    bridge::stamp(*handle);
  }
  for (auto& [owner, copy, bytes] : arrays_) {
    owner->view.buffer = copy.get();
    owner->memory = std::move(copy);
    owner->context = &destination_;
  }
  handles_.clear();
  arrays_.clear();
  left_.clear();
}

}  // namespace viennacl::ext
