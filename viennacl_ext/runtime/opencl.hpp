#pragma once

// The Khronos headers' own default, stated so that they do not print a notice in every user file.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <string>
#include <string_view>
#include <utility>

namespace viennacl::ext::runtime {

[[noreturn]] void throw_opencl_error(cl_int status, std::string_view operation);

inline void check(cl_int status, std::string_view operation) {
  if (status != CL_SUCCESS) throw_opencl_error(status, operation);
}

/// Shares ownership of an OpenCL object through its reference count.
template <class Object, auto Retain, auto Release>
class handle {
 public:
  handle() = default;
  /// Takes over the reference that a clCreate* call returned.
  explicit handle(Object created) : object_(created) {}
  handle(const handle& other) : object_(other.object_) {
    if (object_) Retain(object_);
  }
  handle(handle&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  handle& operator=(handle other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~handle() {
    if (object_) Release(object_);
  }

  /// Adds a reference to an object that someone else owns.
  static handle share(Object object) {
    if (object) Retain(object);
    return handle(object);
  }

  Object get() const { return object_; }
  [[nodiscard]] Object release() { return std::exchange(object_, nullptr); }
  explicit operator bool() const { return object_ != nullptr; }

 private:
  Object object_ = nullptr;
};

/// clReleaseMemObject, without the ledger hearing of it.
cl_int release_buffer(cl_mem memory);

using buffer = handle<cl_mem, clRetainMemObject, release_buffer>;
using event = handle<cl_event, clRetainEvent, clReleaseEvent>;

/// The fixed-size answer of a clGet*Info function.
template <class Value, class Getter, class... Keys>
Value query(Getter get, Keys... keys) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are OpenCL's opaque pointers.
  check(get(keys..., sizeof value, &value, nullptr), "querying an OpenCL object");
  return value;
}

/// The text answer of a clGet*Info function.
template <class Getter, class... Keys>
std::string query_text(Getter get, Keys... keys) {
  std::size_t size = 0;
  check(get(keys..., 0, nullptr, &size), "querying an OpenCL object");
  std::string text(size, '\0');
  check(get(keys..., size, text.data(), nullptr), "querying an OpenCL object");
  std::erase(text, '\0');
  return text;
}

}  // namespace viennacl::ext::runtime
