#pragma once

#include <string_view>

#include "viennacl_ext/runtime/device.hpp"

/// Refusing a request that can never fit, before any work is spent on it.
namespace viennacl::ext::runtime {

/// The machine's main memory, or less if the process is limited to less.
double host_memory_bytes();

/// Throws an argument_error that starts with `what` if that much can never be had. The system
/// would grant it, and end the process once it is used.
void require_host_memory(std::string_view what, double bytes);

/// Likewise, with a memory_error, for buffers of `bytes` in all.
void require_device_memory(std::string_view what, const device& target, double bytes,
                           double largest_buffer);

}  // namespace viennacl::ext::runtime
