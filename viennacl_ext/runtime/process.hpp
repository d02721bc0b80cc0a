#pragma once

#include <atomic>

/// What belongs to the whole process: state that plug-ins share, forks, and the way out.
namespace viennacl::ext::runtime {

/// The one object of this type. Plug-ins that each link the library share it as they share
/// ViennaCL's contexts, since the dynamic linker merges the static variables of inline functions.
/// It is never destroyed: a static object's destructor may still run a statement.
template <class T>
T& process_wide() {
  static T& only = *new T();
  return only;
}

/// Set when the process has made its last wait for the devices. Launches from the destructors of
/// static objects must then wait themselves.
inline std::atomic<bool> is_exiting = false;

/// Set in a child that was forked after a driver had started, whose threads it therefore lacks.
inline std::atomic<bool> is_forked = false;

/// For when a driver has started.
void watch_for_forks();
[[noreturn]] void throw_forked();

/// For a thread whose kernel may record a fault: if it ends the process, it looks for one first, as
/// the main thread does.
void watch_for_exit();

}  // namespace viennacl::ext::runtime
