#include "viennacl_ext/runtime/disk_cache.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <memory>
#include <random>
#include <system_error>
#include <utility>
#include <vector>

#include "viennacl_ext/runtime/environment.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

namespace fs = std::filesystem;
using file_status = struct stat;

constexpr std::uint32_t default_megabytes = 256;
// Only files that are named by a number and one of these suffixes are ever removed.
constexpr std::string_view entry_suffix = ".vx-kernel";
constexpr std::string_view aside_suffix = ".vx-partial";
/// A file written aside this long ago has lost its writer.
constexpr std::time_t abandoned_seconds = 3600;

/// An open file or folder. Checks are made on it rather than on a path, which could change.
class descriptor {
 public:
  explicit descriptor(int opened) : number_(opened) {}
  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;
  ~descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }

  /// Nothing unless it is open, is this user's, and no other user can write to it.
  std::optional<file_status> trusted_status() const {
    file_status status{};
    if (fstat(number_, &status) != 0) return {};
    if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return {};
    return status;
  }

 private:
  int number_;
};

descriptor open_folder(const fs::path& path) {
  return descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

/// Unlike fs::create_directories, this is private from the start whatever the umask.
descriptor make_folder(const fs::path& path) {
  fs::path partial;
  for (const fs::path& part : path) mkdir((partial /= part).c_str(), S_IRWXU);
  return open_folder(path);
}

std::size_t digest(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

std::string entry_name(std::string_view key) { return concat(digest(key), entry_suffix); }

/// An entry is this, the checksum of the value on a line of its own, and the value.
std::string entry_header(std::string_view key) {
  return concat("viennacl_ext cache 1\n", key.size(), '\n', key, '\n');
}

bool is_numbered(std::string_view name, std::string_view suffix) {
  const std::size_t digits = name.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string_view::npos && name.substr(digits) == suffix;
}

/// Readers see the earlier file or the new one. A crash may leave a short one; load() notices.
bool replace_file(const descriptor& folder, const std::string& name, std::string_view contents) {
  const std::string aside = concat(std::random_device()(), aside_suffix);
  const descriptor file(openat(folder.get(), aside.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               S_IRUSR | S_IWUSR));
  if (file.get() < 0) return false;
  if (write(file.get(), contents.data(), contents.size()) == std::ssize(contents) &&
      renameat(folder.get(), aside.c_str(), folder.get(), name.c_str()) == 0) {
    return true;
  }
  unlinkat(folder.get(), aside.c_str(), 0);
  return false;
}

struct listed_file {
  std::string name;
  std::uint64_t bytes;
  std::pair<std::time_t, long> last_use;
};

std::vector<listed_file> list_own_files(const descriptor& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(
      fdopendir(openat(folder.get(), ".", O_RDONLY | O_CLOEXEC)), closedir);
  std::vector<listed_file> files;
  while (const dirent* found = listing ? readdir(listing.get()) : nullptr) {
    const char* name = found->d_name;
    if (!is_numbered(name, entry_suffix) && !is_numbered(name, aside_suffix)) continue;
    file_status status{};
    if (fstatat(folder.get(), name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    if (!S_ISREG(status.st_mode) || status.st_uid != geteuid()) continue;
    files.push_back({name, static_cast<std::uint64_t>(status.st_size),
                     std::pair(status.st_mtim.tv_sec, status.st_mtim.tv_nsec)});
  }
  return files;
}

/// Keeps the most recently used entries that fit into `bytes`, and clears abandoned files.
void shrink(const descriptor& folder, std::uint64_t bytes) {
  std::vector<listed_file> files = list_own_files(folder);
  std::ranges::sort(files, std::greater(), &listed_file::last_use);
  const std::time_t now = std::time(nullptr);
  std::uint64_t total = 0;
  for (const listed_file& file : files) {
    const bool is_entry = file.name.ends_with(entry_suffix);
    if (is_entry) total += file.bytes;
    if (is_entry ? total > bytes : now - file.last_use.first > abandoned_seconds) {
      unlinkat(folder.get(), file.name.c_str(), 0);
    }
  }
}

/// Empty if the user has no home.
fs::path configured_folder() {
  std::error_code ignored;
  const fs::path named = environment_variable("VIENNACL_EXT_CACHE_DIR");
  if (!named.empty()) return fs::absolute(named, ignored);
  const fs::path caches = environment_variable("XDG_CACHE_HOME");
  if (caches.is_absolute()) return caches / "viennacl_ext";
  const fs::path home = environment_variable("HOME");
  return home.is_absolute() ? home / ".cache" / "viennacl_ext" : fs::path();
}

std::uint64_t configured_megabytes() {
  const std::string text = environment_variable("VIENNACL_EXT_CACHE_MB");
  if (text.empty()) return default_megabytes;
  std::uint32_t megabytes = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), megabytes);
  if (failure != std::errc() || end != text.data() + text.size()) {
    throw argument_error(concat("opening the kernel cache: VIENNACL_EXT_CACHE_MB is \"", text,
                                "\", but must be a whole number of MiB from 0 (no cache) to ",
                                UINT32_MAX));
  }
  return megabytes;
}

}  // namespace

disk_cache::disk_cache(fs::path folder, std::uint64_t limit_bytes)
    : folder_(std::move(folder)), limit_bytes_(limit_bytes) {}

disk_cache disk_cache::from_environment() {
  return {configured_folder(), configured_megabytes() << 20};
}

std::optional<std::string> disk_cache::load(std::string_view key) const {
  if (limit_bytes_ == 0) return {};
  const descriptor folder = open_folder(folder_);
  if (!folder.trusted_status()) return {};
  // Without O_NONBLOCK, opening a pipe of this name would hang.
  const descriptor file(openat(folder.get(), entry_name(key).c_str(),
                               O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  const std::optional<file_status> status = file.trusted_status();
  if (!status || std::cmp_greater(status->st_size, limit_bytes_)) return {};
  std::string entry(static_cast<std::size_t>(status->st_size), '\0');
  if (read(file.get(), entry.data(), entry.size()) != std::ssize(entry)) return {};

  const std::string header = entry_header(key);
  const std::size_t line_end = entry.find('\n', header.size());
  if (line_end == std::string::npos) return {};
  std::string value = entry.substr(line_end + 1);
  if (!entry.starts_with(concat(header, digest(value), '\n'))) return {};
  futimens(file.get(), nullptr);  // Many file systems do not record reads.
  return value;
}

void disk_cache::store(std::string_view key, std::string_view value) {
  // Each scan leaves this much free, so that a full cache is not scanned on every store.
  const std::uint64_t headroom = limit_bytes_ / 16;
  const std::string entry = concat(entry_header(key), digest(value), '\n', value);
  if (entry.size() > limit_bytes_ - headroom) return;
  const descriptor folder = make_folder(folder_);
  if (!folder.trusted_status() || !replace_file(folder, entry_name(key), entry)) return;

  const std::scoped_lock lock(mutex_);
  if (entry.size() <= bytes_until_scan_) {
    bytes_until_scan_ -= entry.size();
    return;
  }
  shrink(folder, limit_bytes_ - headroom);
  bytes_until_scan_ = headroom;
}

std::optional<std::string> disk_cache::obstacle() const {
  if (limit_bytes_ == 0) return "its size is set to 0";
  if (folder_.empty()) return "neither VIENNACL_EXT_CACHE_DIR nor HOME names a folder";
  const descriptor folder = make_folder(folder_);
  if (folder.get() < 0) return concat("the folder ", folder_.string(), " cannot be made or opened");
  if (!folder.trusted_status()) {
    return concat("another user owns ", folder_.string(), " or can write to it");
  }
  if (faccessat(folder.get(), ".", W_OK, AT_EACCESS) != 0) {
    return concat(folder_.string(), " is read-only");
  }
  return {};
}

}  // namespace viennacl::ext::runtime
