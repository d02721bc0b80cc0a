#include "viennacl_ext/io/file.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>

#include "viennacl_ext/io/huge_pages.hpp"
#include "viennacl_ext/io/output_files.hpp"
#include "viennacl_ext/runtime/capacity.hpp"

namespace viennacl::ext::io {
namespace {

namespace fs = std::filesystem;
using runtime::concat;

/// A gzip file ends with the unpacked size of its last member, modulo 2^32, so the whole has at
/// least that. Zero if the end cannot be such a size.
std::uintmax_t least_unpacked_size(const fs::path& path) {
  constexpr std::uintmax_t best_ratio = 1032;  // of the deflate method
  std::ifstream file(path, std::ios::binary);
  file.seekg(-4, std::ios::end);
  std::uintmax_t size = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    size |= std::uintmax_t{static_cast<unsigned char>(file.get())} << shift;
  }
  return size <= best_ratio * fs::file_size(path) ? size : 0;
}

[[noreturn]] void fail_to_read(const fs::path& path, int zlib_status) {
  throw file_error(concat("cannot read ", path.string(), ": ",
                          zlib_status == Z_ERRNO ? std::generic_category().message(errno)
                                                 : "the gzip file is damaged or cut short"));
}

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string from_utf16(std::string& bytes, const fs::path& path) {
  std::string text(bytes.size() / 2 * 3, '\0');
  char *from = bytes.data(), *to = text.data();
  std::size_t unread = bytes.size(), room = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
  }
  if (unread > 0) throw file_error(path.string() + " cannot be read as UTF-16; save it as UTF-8");
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string read_file(const fs::path& path, std::uintmax_t most_bytes) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) fail_to_read(path, Z_ERRNO);
  constexpr unsigned step = 1 << 18;
  gzbuffer(file.get(), step / 4);  // zlib passes by its buffer for a larger request.
  const bool is_packed = gzdirect(file.get()) == 0;
  most_bytes = std::min(most_bytes, static_cast<std::uintmax_t>(runtime::host_memory_bytes() / 2));
  const auto require_fits = [&](std::uintmax_t size) {
    if (size <= most_bytes) return;
    throw file_error(concat(path.string(), is_packed ? " is cut short or, unpacked," : " is",
                            " larger than the ", most_bytes, " bytes that such a file may have"));
  };

  std::string bytes;
  if (fs::is_regular_file(path)) {
    const std::uintmax_t size = is_packed ? least_unpacked_size(path) : fs::file_size(path);
    require_fits(size);
    reserve_on_huge_pages(bytes, size + step);
  }
  for (int given = step; given == step;) {
    const std::size_t before = bytes.size();
    bytes.resize(before + step);
    given = gzread(file.get(), &bytes[before], step);
    bytes.resize(before + static_cast<std::size_t>(std::max(given, 0)));
    require_fits(bytes.size());
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status != Z_OK) fail_to_read(path, status);
  if (has_utf16_mark(bytes)) return from_utf16(bytes, path);
  return bytes;
}

input_file::input_file(const fs::path& path, std::uintmax_t most_bytes) {
  constexpr std::uintmax_t least_bytes = 1 << 24;
  std::error_code no_size;
  if (const std::uintmax_t size = fs::file_size(path, no_size);
      !no_size && size >= least_bytes && size <= most_bytes) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (start != MAP_FAILED) {
      mapping_.reset(start, [size](void* mapped) { munmap(mapped, size); });
      mapped_ = {static_cast<const char*>(start), size};
    }
  }
  if (mapped_.starts_with("\x1F\x8B") || has_utf16_mark(mapped_)) mapping_.reset();
  if (!mapping_) copy_ = read_file(path, most_bytes);
}

void write_file(const fs::path& path, std::string_view contents) {
  output_files file;
  file.add(path, [contents](const byte_sink& write) { write(contents); });
  file.commit();
}

}  // namespace viennacl::ext::io
