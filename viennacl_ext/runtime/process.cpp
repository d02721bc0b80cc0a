#include "viennacl_ext/runtime/process.hpp"

#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext::runtime {
namespace {

/// A driver that is still compiling or running a kernel crashes when the process takes it apart.
void finish_queues() noexcept {
  if (is_forked || is_exiting.exchange(true)) return;
  // Without their locks, since a driver's compiler may call exit() while this thread holds one.
  for (queue* each : queue::all()) each->settle();
}

// The destructors of the exiting thread's objects run before any of the driver's. This one is made
// before main(), and so in the main thread alone.
[[maybe_unused]] const bool finishes_at_exit = [] {
  struct finishing {
    ~finishing() { finish_queues(); }
  };
  thread_local const finishing on_leaving;
  return true;
}();

/// Intel's runtime waits for pending work when a process exits, which in a child would be for ever.
/// Other drivers are left alone, as some fork by themselves in the middle of that work.
void finish_before_fork() {
  if (is_forked) return;
  for (const queue* each : queue::all()) {
    if (each->device().platform.starts_with("Intel")) clFinish(each->get());
  }
}

/// Runs after all static objects are gone, so that they have written what they had to.
[[gnu::destructor]] void fail_on_unreported_fault() {
  if (is_forked) return;
  for (const queue* each : queue::all()) {
    try {
      if (each->unreported_fault()) std::rethrow_exception(each->unreported_fault());
    } catch (const std::exception& fault) {
      std::cerr << "viennacl_ext: " << fault.what() << '\n';
      std::fflush(nullptr);
      std::_Exit(EXIT_FAILURE);
    }
  }
}

}  // namespace

void watch_for_forks() {
  [[maybe_unused]] static const int once =
      pthread_atfork(finish_before_fork, nullptr, [] { is_forked = true; });
}

void throw_forked() {
  throw device_error(
      "this process was forked after OpenCL had started, and cannot use the devices; fork before "
      "the first use of a device, or start a new program");
}

void watch_for_exit() {
  // A driver's own thread may call exit() too, and would wait for itself.
  static constinit thread_local bool has_launched = false;
  has_launched = true;
  [[maybe_unused]] static const int once = std::atexit([] {
    if (has_launched) finish_queues();
  });
}

}  // namespace viennacl::ext::runtime
