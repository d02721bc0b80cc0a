#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext {

/// A file that cannot be read, understood or written. The message names it, and the line.
class file_error : public error {
 public:
  using error::error;
};

namespace io {

std::string read_file(const std::filesystem::path& path);

/// Replaces a file in one step, so that a failure leaves an earlier version whole.
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace io
}  // namespace viennacl::ext
