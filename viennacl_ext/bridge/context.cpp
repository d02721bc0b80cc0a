#include "viennacl_ext/bridge/context.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <vector>

#include <viennacl/context.hpp>
#include <viennacl/ocl/backend.hpp>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/process.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext {

struct context_registry {
  /// Also guards ViennaCL's table of contexts, which even a look-up may change.
  std::mutex mutex;
  std::vector<long> set_up;
};

namespace {

using runtime::concat;

/// Far from the small ids that users give their own ViennaCL contexts.
constexpr long first_context_id = 0x76780000;

context_registry& known_contexts() { return runtime::process_wide<context_registry>(); }

template <class Open>
const ocl::context& opened(Open open) {
  try {
    return open();
  } catch (const std::exception& failure) {
    throw device_error(concat("opening an OpenCL context: ", failure.what()));
  }
}

std::size_t index_of(const device& chosen) {
  const auto known = std::ranges::find(devices(), chosen);
  if (known == devices().end()) {
    throw device_error(concat("\"", chosen.name, "\" is not one of devices()"));
  }
  return static_cast<std::size_t>(known - devices().begin());
}

long context_id(const device& chosen) {
  return first_context_id + static_cast<long>(index_of(chosen));
}

}  // namespace

const ocl::context& bridge::context_of(const device& chosen) {
  const long id = context_id(chosen);
  runtime::require_usable(chosen);
  auto& [mutex, set_up] = known_contexts();
  const std::scoped_lock lock(mutex);
  if (std::ranges::count(set_up, id) == 0) {
    ocl::setup_context(id, std::vector{chosen.id});
    set_up.push_back(id);
  }
  return opened([id]() -> auto& { return ocl::get_context(id); });
}

const device& use_device(const device& chosen) {
  bridge::context_of(chosen);
  const std::scoped_lock lock(known_contexts().mutex);
  ocl::switch_context(context_id(chosen));
  return devices()[index_of(chosen)];
}

const device& use_device(std::string_view selector) { return use_device(find_device(selector)); }

const device& use_device() {
  const char* selector = std::getenv("VIENNACL_EXT_DEVICE");
  return use_device(selector ? selector : "");
}

void finish() { bridge::queue_of(bridge::context_or_current(nullptr)).finish(); }

const ocl::context& bridge::context_or_current(context_pointer context) {
  if (context) return *context;
  runtime::require_a_device();
  const std::scoped_lock lock(known_contexts().mutex);
  return opened([]() -> auto& { return ocl::current_context(); });
}

bridge::context_pointer bridge::opencl_context_of(std::string_view operation,
                                                  const viennacl::context& context) {
  if (context.memory_type() != OPENCL_MEMORY) {
    throw context_error(concat(operation, ": an OpenCL context is needed, not one of main memory"));
  }
  return &context.opencl_context();
}

runtime::queue& bridge::queue_of(const ocl::context& context) {
  static constinit thread_local std::pair<const ocl::context*, runtime::queue*> latest;
  if (runtime::is_forked) runtime::throw_forked();
  cl_command_queue current = context.get_queue().handle().get();
  if (latest.first == &context && latest.second->get() == current) return *latest.second;

  static constinit std::mutex mutex;
  static auto& last_used = *new std::map<const ocl::context*, runtime::queue*>;
  const std::scoped_lock lock(mutex);
  runtime::queue*& queue = last_used[&context];
  if (queue && queue->get() != current) queue->finish();
  queue = &runtime::queue::of(current);
  latest = {&context, queue};
  return *queue;
}

bridge::context_pointer bridge::common_context(std::string_view operation, context_pointer a,
                                               context_pointer b) {
  if (a && b && a != b && &queue_of(*a) != &queue_of(*b)) {
    throw context_error(concat(operation, ": the operands are in two OpenCL contexts, one on ",
                               queue_of(*a).device().name, " and one on ",
                               queue_of(*b).device().name));
  }
  return a ? a : b;
}

}  // namespace viennacl::ext
