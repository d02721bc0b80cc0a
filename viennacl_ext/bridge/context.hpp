#pragma once

#include <string_view>

#include "viennacl_ext/runtime/device.hpp"

namespace viennacl {
class context;
namespace ocl {
class context;
}
}  // namespace viennacl

namespace viennacl::ext {

/// Makes `chosen` the device of all containers created from now on, ViennaCL's own included.
/// Existing containers stay where they are, and so does work on them.
const device& use_device(const device& chosen);
/// Uses find_device(selector).
const device& use_device(std::string_view selector);
/// Uses the device that VIENNACL_EXT_DEVICE selects; without it the best GPU, else the CPU.
const device& use_device();

/// Waits until the current device has done all that was asked of it.
void finish();

namespace runtime {
class queue;
}

namespace bridge {

/// Null for operands that have none: scalars, generated masks and empty containers.
using context_pointer = const ocl::context*;

/// `context`, or ViennaCL's current one if it is null.
const ocl::context& context_or_current(context_pointer context);
/// The context that use_device makes for a device.
const ocl::context& context_of(const device& chosen);
/// The context's current queue. If ViennaCL was switched to it from another, that one is finished
/// first, so that work stays in order.
runtime::queue& queue_of(const ocl::context& context);

/// Throws a context_error for a context of main memory.
context_pointer opencl_context_of(std::string_view operation, const viennacl::context& context);

/// The context that two operands share. Throws if they differ.
context_pointer common_context(std::string_view operation, context_pointer a, context_pointer b);

}  // namespace bridge
}  // namespace viennacl::ext
