#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace viennacl::ext::io {

using byte_sink = std::function<void(std::string_view)>;
/// Hands a file's bytes to the sink, in as many parts as it likes.
using file_contents = std::function<void(const byte_sink&)>;

/// The files of one run, which replace their earlier versions all together or not at all. A pipe,
/// a device or an open descriptor such as /dev/stdout is written to, and never replaced. Failures
/// are file_errors.
class output_files {
 public:
  // These three come before the work, so that a mistake costs neither its time nor a file.

  /// Names an input, which no output may overwrite.
  void protect(const std::filesystem::path& input);
  /// Names a folder that commit() makes if it is missing, and the room that its files need.
  void expect_folder(const std::filesystem::path& folder, std::uintmax_t least_bytes = 0);
  /// Throws if the file could not be written, or has been named before.
  void expect(const std::filesystem::path& path);

  /// commit() calls `contents`, perhaps on another thread.
  void add(const std::filesystem::path& path, file_contents contents);
  /// Writes the files beside their places, prints `report`, and only then moves them in.
  void commit(std::string_view report = {}) const;

 private:
  struct output {
    std::filesystem::path path;
    file_contents contents;
  };

  std::set<std::filesystem::path> named_, missing_folders_;
  std::vector<output> outputs_;
};

}  // namespace viennacl::ext::io
