#include <zlib.h>

#include <filesystem>

#include "io/testing.hpp"
#include "runtime/scratch_folder.hpp"
#include "viennacl_ext/io/matrix_output.hpp"

namespace {

namespace fs = std::filesystem;

io::file_contents holding(const std::string& text) {
  return [text](const io::byte_sink& write) { write(text); };
}

void append_gzip_member(const fs::path& path, const std::string& text) {
  gzFile file = gzopen(path.c_str(), "ab");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  REQUIRE(gzclose(file) == Z_OK);
}

}  // namespace

TEST_CASE("files are read up to a limit, and failures name the cause", "[io]") {
  const scratch_folder folder;
  const fs::path file = folder.path() / "in";
  io::write_file(file, "second");
  CHECK(io::read_file(file, 6) == "second");
  CHECK_THROWS_WITH(io::read_file(file, 5), mentions("larger than the 5 bytes"));
  CHECK_THROWS_WITH(io::read_file("/dev/zero", 100'000), mentions("larger than"));
  CHECK_THROWS_WITH(io::read_file(folder.path() / "missing"), mentions("missing: No such file"));
  CHECK_THROWS_WITH(io::read_file(folder.path()), mentions("Is a directory"));

  constexpr std::size_t mapped_size = 20'000'000;
  fs::resize_file(file, mapped_size);
  CHECK((io::input_file(file).bytes() == io::read_file(file)));
  CHECK_THROWS_WITH(io::input_file(file, mapped_size - 1), mentions("larger than"));
}

TEST_CASE("a gzip file is unpacked, and its limit is on the unpacked bytes", "[io]") {
  const scratch_folder folder;
  const fs::path file = folder.path() / "packed";
  const std::string text(1'000'000, 'a');
  append_gzip_member(file, text);
  CHECK_THROWS_WITH(io::read_file(file, text.size() - 1), mentions("unpacked, larger than"));
  append_gzip_member(file, "b");
  CHECK((io::input_file(file).bytes() == text + 'b'));
  CHECK_THROWS_WITH(io::read_file(file, text.size()), mentions("unpacked, larger than"));
  fs::resize_file(file, fs::file_size(file) - 6);
  CHECK_THROWS_WITH(io::read_file(file), mentions("cut short"));
}

TEST_CASE("UTF-16 text, as Excel and PowerShell save it, is read as UTF-8", "[io]") {
  using namespace std::string_view_literals;
  const scratch_folder folder;
  const fs::path file = folder.path() / "wide";
  for (const std::string_view bytes : {"\xFF\xFE\xB5\0s\0"sv, "\xFE\xFF\0\xB5\0s"sv}) {
    io::write_file(file, bytes);
    CHECK(io::read_file(file) == "\xC2\xB5s");
    io::write_file(file, bytes.substr(0, 5));
    CHECK_THROWS_WITH(io::read_file(file), mentions("UTF-16"));
  }
}

TEST_CASE("a file is replaced through its links, and keeps its permissions", "[io]") {
  const scratch_folder folder;
  const fs::path file = folder.path() / "out", link = folder.path() / "link";
  fs::create_symlink("out", link);
  io::write_file(link, "first");
  fs::permissions(file, fs::perms::owner_all);
  io::write_file(link, "second");
  CHECK(io::read_file(file) == "second");
  CHECK(fs::status(file).permissions() == fs::perms::owner_all);
  CHECK_THROWS_WITH(io::write_file(folder.path() / "missing" / "out", ""),
                    mentions("No such file"));
  CHECK(folder.files().size() == 2);
}

TEST_CASE("outputs that fail leave all files and folders as they were", "[io]") {
  const scratch_folder folder;
  const fs::path earlier = folder.path() / "earlier", blocked = folder.path() / "blocked";
  io::write_file(earlier, "kept");
  io::output_files files;
  files.expect_folder(folder.path() / "new" / "deep" / "");
  CHECK_THROWS_WITH(files.expect_folder(folder.path(), std::uintmax_t{1} << 62),
                    mentions("cannot fit"));
  files.add(earlier, holding("lost"));
  files.add(folder.path() / "new" / "deep" / "file", holding("lost"));
  SECTION("while writing") { files.add("/dev/full", holding("lost")); }
  SECTION("while moving in") {
    files.add(blocked, [&](const io::byte_sink& /*write*/) { fs::create_directory(blocked); });
  }
  CHECK_THROWS_WITH(files.commit(), mentions("cannot write"));
  fs::remove(blocked);
  CHECK(folder.files() == std::vector{earlier});
  CHECK(io::read_file(earlier) == "kept");
}

TEST_CASE("a user's text stays text in a spreadsheet", "[io]") {
  const auto [text, cell] = GENERATE(table<std::string, std::string>({
      {"=1+1", "'=1+1"},
      {"@A1", "'@A1"},
      {"+x", "'+x"},
      {" -inf", " '-inf"},
      {"-1.5", "-1.5"},
      {"a-b c", "a-b c"},
      {"a;=1", "\"a;'=1\""},
      {"a, \"b\"", "\"a, \"\"b\"\"\""},
      {"#1", "\"#1\""},
  }));
  CHECK(io::text_cell(text, ',') == cell);
}

TEST_CASE("rows that are formatted in blocks come out in order", "[io]") {
  constexpr std::size_t rows = 100'001;
  std::string written, expected;
  io::write_text_matrix([&](std::string_view part) { written += part; }, rows, 3,
                        [](std::size_t at) { return at; });
  for (std::size_t at = 0; at < 3 * rows; ++at) expected += concat(at, at % 3 == 2 ? '\n' : ' ');
  CHECK((written == expected));
}
