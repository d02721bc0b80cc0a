#include "viennacl_ext/io/file.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::error_code cause) {
  throw file_error(runtime::concat("cannot ", action, " ", path.string(), ": ", cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_directly(const fs::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  return file ? std::error_code() : last_error();
}

}  // namespace

std::string read_file(const fs::path& path, std::uintmax_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("read", path, last_error());
  const auto require_fits = [&](std::uintmax_t bytes) {
    if (bytes <= most_bytes) return;
    throw file_error(runtime::concat(path.string(), " is larger than the ", most_bytes,
                                     " bytes that such a file may have"));
  };
  std::string text;
  if (fs::is_regular_file(path)) {
    require_fits(fs::file_size(path));
    text.reserve(fs::file_size(path));
  }
  std::array<char, 1 << 14> part{};
  while (file.read(part.data(), part.size()).gcount() > 0) {
    require_fits(text.size() + static_cast<std::size_t>(file.gcount()));
    text.append(part.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) fail("read", path, last_error());
  return text;
}

void write_file(const fs::path& path, std::string_view contents) {
  std::error_code cause;
  const fs::file_status earlier = fs::status(path, cause);
  if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {  // A pipe or a terminal.
    cause = write_directly(path, contents);
    if (cause) fail("write", path, cause);
    return;
  }
  const fs::path target = fs::exists(earlier) ? fs::canonical(path) : path;
  const fs::path aside = runtime::concat(target.string(), '.', std::random_device()(), ".partial");
  cause = write_directly(aside, contents);
  if (!cause && fs::exists(earlier)) fs::permissions(aside, earlier.permissions(), cause);
  if (!cause) fs::rename(aside, target, cause);
  if (!cause) return;
  std::error_code ignored;
  fs::remove(aside, ignored);
  fail("write", path, cause);
}

}  // namespace viennacl::ext::io
