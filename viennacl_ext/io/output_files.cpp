#include "viennacl_ext/io/output_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/parallel.hpp"

namespace viennacl::ext::io {
namespace {

namespace fs = std::filesystem;
using runtime::concat;

/// For a system call that gives a negative number if it fails.
template <class Result>
Result checked_call(Result result, const fs::path& written) {
  if (result >= 0) return result;
  throw file_error(
      concat("cannot write ", written.string(), ": ", std::generic_category().message(errno)));
}

/// Where the bytes for a path go.
struct destination {
  explicit destination(const fs::path& path) : file(fs::absolute(path)) {
    // Link by link, since the last may dangle, and one through /proc names a descriptor.
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(file, ignored); ++links) {
      if (fs::equivalent(file.parent_path(), "/proc/self/fd", ignored)) {
        descriptor = number_from<int>(file.filename().string());
        return;
      }
      file = file.parent_path() / fs::read_symlink(file);
    }
    struct stat found {};
    if (stat(file.c_str(), &found) != 0) return;
    is_special = !S_ISREG(found.st_mode) && !S_ISDIR(found.st_mode);
    for (const int standard : {STDERR_FILENO, STDOUT_FILENO}) {
      struct stat open {};
      if (fstat(standard, &open) == 0 && open.st_dev == found.st_dev && open.st_ino == found.st_ino)
        descriptor = standard;
    }
  }

  bool is_stream() const { return descriptor || is_special; }

  fs::path file;
  std::optional<int> descriptor;  ///< if this process has it open already
  bool is_special = false;
};

/// Owns the descriptor. `shown` is for messages.
void write_and_close(int descriptor, const fs::path& shown, const file_contents& contents) {
  checked_call(descriptor, shown);
  try {
    contents([&](std::string_view bytes) {
      while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno == EINTR) continue;
        bytes.remove_prefix(static_cast<std::size_t>(checked_call(written, shown)));
      }
    });
  } catch (...) {
    close(descriptor);
    throw;
  }
  checked_call(close(descriptor), shown);
}

/// A new version of a file, which lies beside it until it is moved in.
class replacement {
 public:
  replacement(fs::path shown, fs::path file, const file_contents& contents)
      : shown_(std::move(shown)), file_(std::move(file)), contents_(contents) {
    const fs::path stem = file_.parent_path() / concat(".vx-", std::random_device()());
    fresh_ = concat(stem.string(), ".partial");
    earlier_ = concat(stem.string(), ".earlier");
  }

  void write() {
    struct stat before {};
    replaces_ = stat(file_.c_str(), &before) == 0;
    const mode_t mode = replaces_ ? before.st_mode & 0777 : 0666;
    write_and_close(open(fresh_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), shown_,
                    contents_);
    if (replaces_) checked_call(chmod(fresh_.c_str(), mode), shown_);  // Despite the umask.
  }

  /// Without `undoably` the file is never missing, even for a moment.
  void move_in(bool undoably) {
    if (undoably && replaces_) checked_call(rename(file_.c_str(), earlier_.c_str()), shown_);
    checked_call(rename(fresh_.c_str(), file_.c_str()), shown_);
    is_moved_ = true;
  }

  void undo() const {
    unlink(fresh_.c_str());
    if (is_moved_ && !replaces_) unlink(file_.c_str());
    rename(earlier_.c_str(), file_.c_str());
  }

  void drop_earlier() const { unlink(earlier_.c_str()); }

 private:
  fs::path shown_, file_, fresh_, earlier_;
  const file_contents& contents_;
  bool replaces_ = false, is_moved_ = false;
};

}  // namespace

void output_files::protect(const fs::path& input) {
  std::error_code ignored;
  if (fs::is_regular_file(input, ignored)) named_.insert(fs::canonical(input, ignored));
}

void output_files::expect_folder(const fs::path& folder, std::uintmax_t least_bytes) {
  fs::path existing = fs::weakly_canonical(fs::absolute(folder));
  if (!existing.has_filename()) existing = existing.parent_path();
  for (; !fs::exists(existing); existing = existing.parent_path())
    missing_folders_.insert(existing);
  if (!fs::is_directory(existing)) {
    throw file_error(
        concat("cannot make the folder ", folder.string(), ": ", existing.string(), " is a file"));
  }
  checked_call(access(existing.c_str(), W_OK), folder);
  // Some file systems tell no size at all.
  if (const fs::space_info disk = fs::space(existing);
      disk.capacity > 0 && disk.free < least_bytes) {
    throw file_error(concat("the output cannot fit in ", folder.string(), ": it takes at least ",
                            least_bytes, " bytes, and ", disk.free, " are free"));
  }
}

void output_files::expect(const fs::path& path) {
  if (path.empty()) throw argument_error("the name of an output file is empty");
  const destination place(path);
  if (place.is_stream()) return;
  const fs::path file = fs::weakly_canonical(place.file);
  if (!named_.insert(file).second)
    throw argument_error(path.string() + " is named twice, and would be overwritten");
  if (missing_folders_.contains(file.parent_path())) return;
  if (!fs::is_directory(file.parent_path()) || fs::is_directory(file)) {
    throw file_error(
        concat("cannot write ", path.string(), ": it is a folder, or its folder is missing"));
  }
  checked_call(access(file.parent_path().c_str(), W_OK), path);
  if (fs::exists(file)) checked_call(access(file.c_str(), W_OK), path);
}

void output_files::add(const fs::path& path, file_contents contents) {
  outputs_.push_back({path, std::move(contents)});
}

void output_files::commit(std::string_view report) const {
  std::vector<replacement> files;
  std::vector<std::pair<destination, const output*>> streams;
  for (const output& each : outputs_) {
    if (const destination place(each.path); place.is_stream()) {
      streams.emplace_back(place, &each);
    } else {
      files.emplace_back(each.path, place.file, each.contents);
    }
  }
  try {
    for (const fs::path& folder : missing_folders_) fs::create_directory(folder);
    for_each_in_parallel(files.size(), [&](std::size_t file) { files[file].write(); });
    // What goes to a stream cannot be taken back, so it waits for the files.
    for (const auto& [place, stream] : streams) {
      write_and_close(place.descriptor ? dup(*place.descriptor)
                                       : open(place.file.c_str(), O_WRONLY | O_CLOEXEC),
                      stream->path, stream->contents);
    }
    if (!report.empty()) {
      write_and_close(dup(STDOUT_FILENO), "the standard output",
                      [report](const byte_sink& write) { write(report); });
    }
    for (replacement& file : files) file.move_in(&file != &files.back());
  } catch (...) {
    for (const replacement& file : files) file.undo();
    std::for_each(missing_folders_.rbegin(), missing_folders_.rend(),
                  [](const fs::path& folder) { rmdir(folder.c_str()); });
    throw;
  }
  for (const replacement& file : files) file.drop_earlier();
}

}  // namespace viennacl::ext::io
