#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace viennacl::ext::runtime {

/// A folder of values that outlive the process, for one user. Threads and processes may share it.
/// Whatever goes wrong on the disk is a miss, never an error.
class disk_cache {
 public:
  /// A limit of zero turns the cache off. The folder is made when it is first needed.
  disk_cache(std::filesystem::path folder, std::uint64_t limit_bytes);

  /// Follows VIENNACL_EXT_CACHE_DIR and VIENNACL_EXT_CACHE_MB. A bad size throws an argument_error.
  static disk_cache from_environment();

  const std::filesystem::path& folder() const { return folder_; }
  std::uint64_t limit_bytes() const { return limit_bytes_; }

  /// Exactly what this user stored under exactly this key, or nothing.
  std::optional<std::string> load(std::string_view key) const;
  /// Makes room by removing the entries that have gone unused the longest.
  void store(std::string_view key, std::string_view value);

  /// Why store() would do nothing, if it would.
  std::optional<std::string> obstacle() const;

 private:
  std::filesystem::path folder_;
  std::uint64_t limit_bytes_;
  std::mutex mutex_;
  std::uint64_t bytes_until_scan_ = 0;
};

}  // namespace viennacl::ext::runtime
