#pragma once

#include <stdexcept>

namespace viennacl::ext {

/// The base of every exception this library throws. The message starts with the operation.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Sizes that do not fit together, or an index outside its container.
class shape_error : public error {
 public:
  using error::error;
};

/// Operands that do not live in one OpenCL context.
class context_error : public error {
 public:
  using error::error;
};

/// A value outside its range, or a call out of order.
class argument_error : public error {
 public:
  using error::error;
};

/// No device, a device that lacks what a statement needs, or a failed OpenCL call.
class device_error : public error {
 public:
  using error::error;
};

/// No room on the device. Nothing has been written, and smaller work can follow.
class memory_error : public device_error {
 public:
  using device_error::device_error;
};

}  // namespace viennacl::ext
