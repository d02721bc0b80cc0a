#pragma once

#include <cstdint>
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

/// A table takes about nine times its size while it is read, and a graph two or three.
inline constexpr std::uintmax_t largest_table_file = std::uintmax_t{1} << 30;
inline constexpr std::uintmax_t largest_graph_file = std::uintmax_t{64} << 30;

/// Refuses a larger file before it reads any, and a pipe as soon as it has given more.
std::string read_file(const std::filesystem::path& path,
                      std::uintmax_t most_bytes = largest_table_file);

/// Replaces a file in one step, so that a failure leaves an earlier version whole.
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace io
}  // namespace viennacl::ext
