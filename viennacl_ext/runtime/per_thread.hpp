#pragma once

#include <utility>

namespace viennacl::ext::runtime {

/// The calling thread's object of this type. Unlike a thread_local one, it is made anew if a static
/// object's destructor or an exit handler still runs a statement.
template <class T>
T& per_thread() {
  static constinit thread_local T* object = nullptr;
  static constinit thread_local bool is_first = true;
  struct owner {
    ~owner() { delete std::exchange(object, nullptr); }
  };
  if (!object) {
    object = new T;
    if (std::exchange(is_first, false)) thread_local const owner until_thread_ends;
  }
  return *object;
}

}  // namespace viennacl::ext::runtime
