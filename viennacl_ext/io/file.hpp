#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext {

/// A file that cannot be read, understood or written. The message names it, and the line.
class file_error : public error {
 public:
  using error::error;
  /// A file without lines, such as an array, passes 0.
  file_error(std::string_view file, std::size_t line, std::string_view problem)
      : error(runtime::concat(file, line == 0 ? "" : runtime::concat(", line ", line), ": ",
                              problem)) {}
};

namespace io {

inline constexpr std::uintmax_t largest_table_file = std::uintmax_t{1} << 30;
inline constexpr std::uintmax_t largest_graph_file = std::uintmax_t{64} << 30;

/// A file's bytes, unpacked if they are gzip, and as UTF-8 if they have UTF-16's mark. There may be
/// `most_bytes` of them, and no more than half of main memory. A file that tells a larger size is
/// refused unread, and any other as soon as it has given more.
std::string read_file(const std::filesystem::path& path,
                      std::uintmax_t most_bytes = largest_table_file);

/// Gives what read_file does, but maps a large plain file rather than copying it. As with any
/// mapping, the process ends if another cuts the file short meanwhile.
class input_file {
 public:
  explicit input_file(const std::filesystem::path& path,
                      std::uintmax_t most_bytes = largest_table_file);

  std::string_view bytes() const { return mapping_ ? mapped_ : std::string_view(copy_); }

 private:
  std::shared_ptr<void> mapping_;
  std::string_view mapped_;
  std::string copy_;
};

/// Replaces a file in one step, so that a failure leaves an earlier version whole.
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace io
}  // namespace viennacl::ext
