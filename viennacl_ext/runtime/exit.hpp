#pragma once

#include <atomic>

namespace viennacl::ext::runtime {

/// Set when the main thread has made its last wait for the devices. Launches from the destructors
/// of static objects must then wait themselves.
inline std::atomic<bool> is_exiting = false;

}  // namespace viennacl::ext::runtime
