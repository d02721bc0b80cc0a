#include "viennacl_ext/runtime/queue.hpp"

#include <array>
#include <chrono>
#include <cstring>
#include <memory>
#include <thread>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/process.hpp"
#include "viennacl_ext/runtime/statistics.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {

struct queue_registry {
  std::mutex mutex;
  std::unordered_map<cl_command_queue, std::unique_ptr<queue>> queues;
};

namespace {

template <class Value>
Value ask(cl_command_queue commands, cl_command_queue_info key) {
  return query<Value>(clGetCommandQueueInfo, commands, key);
}

/// Enqueues a transfer with `linear` if the region has no gaps, and with `rectangular` otherwise.
template <class Linear, class Rectangular, class Host>
cl_int transfer(Linear linear, Rectangular rectangular, cl_command_queue commands, cl_mem memory,
                cl_bool blocking, const region& where, Host* host) {
  const bool gapless =
      where.device_pitch == where.line_bytes && where.host_pitch == where.line_bytes;
  if (where.lines == 1 || gapless) {
    if (blocking) count(&counters::waits);
    return linear(commands, memory, blocking, where.offset, where.line_bytes * where.lines, host, 0,
                  nullptr, nullptr);
  }
  // NVIDIA's driver wants a whole pitch in the buffer for the last line too.
  const auto bytes = query<std::size_t>(clGetMemObjectInfo, memory, cl_mem_info{CL_MEM_SIZE});
  if ((where.offset / where.device_pitch + where.lines) * where.device_pitch > bytes) {
    region rest = where;
    --rest.lines;
    const region last{where.offset + rest.lines * where.device_pitch, where.line_bytes};
    const cl_int status = transfer(linear, rectangular, commands, memory, CL_FALSE, rest, host);
    if (status != CL_SUCCESS) return status;
    return transfer(linear, rectangular, commands, memory, blocking, last,
                    host + rest.lines * where.host_pitch);
  }
  if (blocking) count(&counters::waits);
  const std::array<std::size_t, 3> origin{where.offset % where.device_pitch,
                                          where.offset / where.device_pitch, 0};
  const std::array<std::size_t, 3> host_origin{};
  const std::array<std::size_t, 3> extent{where.line_bytes, where.lines, 1};
  return rectangular(commands, memory, blocking, origin.data(), host_origin.data(), extent.data(),
                     where.device_pitch, 0, where.host_pitch, 0, host, 0, nullptr, nullptr);
}

}  // namespace

queue& queue::of(cl_command_queue commands) {
  auto& known = process_wide<queue_registry>();
  const std::scoped_lock lock(known.mutex);
  auto found = known.queues.find(commands);
  if (found == known.queues.end()) {
    found = known.queues.emplace(commands, std::unique_ptr<queue>(new queue(commands))).first;
  }
  return *found->second;
}

queue* queue::find(cl_command_queue commands) {
  auto& known = process_wide<queue_registry>();
  const std::scoped_lock lock(known.mutex);
  const auto found = known.queues.find(commands);
  return found == known.queues.end() ? nullptr : found->second.get();
}

std::vector<queue*> queue::all() {
  auto& known = process_wide<queue_registry>();
  const std::scoped_lock lock(known.mutex);
  std::vector<queue*> queues;
  for (const auto& entry : known.queues) queues.push_back(entry.second.get());
  return queues;
}

queue::queue(cl_command_queue commands)
    : commands_(decltype(commands_)::share(commands)),
      context_(ask<cl_context>(commands, CL_QUEUE_CONTEXT)),
      device_(describe_device(ask<cl_device_id>(commands, CL_QUEUE_DEVICE))) {
  require_usable(device_);
  if (ask<cl_command_queue_properties>(commands, CL_QUEUE_PROPERTIES) &
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
    throw context_error(concat("the queue on ", device_.name,
                               " runs commands out of order; statements need an in-order queue"));
  }
}

buffer queue::allocate(std::size_t bytes) const {
  buffer memory = memory_.try_allocate(context_, get(), bytes);
  if (!memory && bytes <= device_.memory_bytes) memory = reclaim_and_allocate(bytes);
  if (!memory) memory_.throw_exhausted(bytes);
  count(&counters::allocations);
  count(&counters::allocated_bytes, bytes);
  return memory;
}

buffer queue::reclaim_and_allocate(std::size_t bytes) const {
  using namespace std::chrono_literals;
  reclaim_memory();
  // A driver may report commands as finished before it lets go of their buffers, as PoCL does, and
  // OpenCL has no call that waits for that. The pauses add up to a second.
  for (auto pause = 1ms;; pause *= 2) {
    buffer memory = memory_.try_allocate(context_, get(), bytes);
    if (memory || pause > 1s) return memory;
    std::this_thread::sleep_for(pause);
  }
}

void queue::reclaim_memory() const {
  for (queue* other : all()) {
    if (other->device_ != device_) continue;
    // Buffers that have been released live on until their last commands end.
    count(&counters::waits);
    check(clFinish(other->get()), "waiting for the device");
    other->pool_.release_idle();
  }
}

void queue::zero(cl_mem memory, std::size_t bytes) const {
  const cl_uint4 zeros{};
  const std::size_t pattern_bytes = bytes % sizeof zeros == 0 ? sizeof zeros : 1;
  check(clEnqueueFillBuffer(get(), memory, &zeros, pattern_bytes, 0, bytes, 0, nullptr, nullptr),
        "clearing a buffer");
}

void queue::write(cl_mem memory, const region& where, const void* host) {
  const auto enqueue = [&](cl_bool blocking, const region& lines, const void* source) {
    check(transfer(clEnqueueWriteBuffer, clEnqueueWriteBufferRect, get(), memory, blocking, lines,
                   static_cast<const std::byte*>(source)),
          "uploading");
  };
  const std::size_t bytes = where.line_bytes * where.lines;
  if (bytes > upload_ring::largest_upload) return enqueue(CL_TRUE, where, host);

  const auto guard = lock();
  std::byte* staged = uploads_.reserve(get(), bytes);
  for (std::size_t line = 0; line < where.lines; ++line) {
    std::memcpy(staged + line * where.line_bytes,
                static_cast<const std::byte*>(host) + line * where.host_pitch, where.line_bytes);
  }
  region packed = where;
  packed.host_pitch = where.line_bytes;
  enqueue(CL_FALSE, packed, staged);
}

void queue::read(cl_mem memory, const region& where, void* host) {
  check(transfer(clEnqueueReadBuffer, clEnqueueReadBufferRect, get(), memory, CL_TRUE, where,
                 static_cast<std::byte*>(host)),
        "downloading");
  faults_.throw_if_any();
}

void queue::finish() {
  count(&counters::waits);
  check(clFinish(get()), "waiting for the device");
  faults_.throw_if_any();
}

void queue::submit() {
  if (is_exiting) return settle();
  // NVIDIA's starts by itself, and would take a fifth longer over a small statement.
  if (!device_.platform.starts_with("NVIDIA")) check(clFlush(get()), "launching a kernel");
}

void queue::settle() noexcept {
  faults_.keep_for_exit();
  clFinish(get());
}

std::shared_ptr<kernel> queue::kernel_for(const std::string& source) {
  if (const auto known = kernels_.find(source); known != kernels_.end()) {
    if (auto alive = known->second.lock()) return alive;
  }
  std::erase_if(kernels_, [](const auto& entry) { return entry.second.expired(); });
  auto built = std::make_shared<kernel>(context_, device_, source);
  kernels_[source] = built;
  return built;
}

}  // namespace viennacl::ext::runtime
