#include "viennacl_ext/runtime/disk_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "runtime/scratch_folder.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace {

namespace fs = std::filesystem;
using viennacl::ext::io::read_file;
using viennacl::ext::io::write_file;
using viennacl::ext::runtime::concat;
using viennacl::ext::runtime::disk_cache;

constexpr std::uint64_t plenty = 1 << 20;

/// A user that the tests do not run as.
constexpr uid_t stranger = 65534;

/// Root ignores permission bits, so it acts as a stranger meanwhile.
class without_root {
 public:
  without_root() : was_root_(geteuid() == 0) {
    if (was_root_) REQUIRE(seteuid(stranger) == 0);
  }
  without_root(const without_root&) = delete;
  without_root& operator=(const without_root&) = delete;
  ~without_root() {
    if (was_root_ && seteuid(0) != 0) std::abort();
  }

 private:
  bool was_root_;
};

void make_older(const fs::path& file, int minutes) {
  fs::last_write_time(file, fs::last_write_time(file) - std::chrono::minutes(minutes));
}

std::uintmax_t bytes_in(const scratch_folder& scratch) {
  std::uintmax_t bytes = 0;
  for (const fs::path& file : scratch.files()) bytes += fs::file_size(file);
  return bytes;
}

}  // namespace

TEST_CASE("the disk cache gives back any bytes under their key", "[runtime]") {
  const scratch_folder scratch;
  const std::string value("\n\0\xff\n", 4);
  disk_cache(scratch.path(), plenty).store("two\nlines", value);
  const disk_cache later(scratch.path(), plenty);
  CHECK(later.load("two\nlines") == value);
  CHECK_FALSE(later.load("two"));
}

TEST_CASE("an entry that is cut, extended or changed in any byte is a miss", "[runtime]") {
  const scratch_folder scratch;
  disk_cache cache(scratch.path(), plenty);
  cache.store("key", "the value");
  const fs::path file = scratch.files().at(0);
  const std::string whole = read_file(file);
  const auto loads = [&](const std::string& contents) {
    write_file(file, contents);
    return cache.load("key").has_value();
  };
  for (std::size_t at = 0; at < whole.size(); ++at) {
    CAPTURE(at);
    std::string changed = whole;
    changed[at] ^= 1;
    CHECK_FALSE(loads(changed));
    CHECK_FALSE(loads(whole.substr(0, at)));
  }
  CHECK_FALSE(loads(whole + '\0'));
  CHECK(loads(whole));
}

TEST_CASE("what else bears an entry's name is a miss, and is replaced", "[runtime]") {
  const scratch_folder scratch;
  const scratch_folder elsewhere;
  disk_cache cache(scratch.path(), plenty);
  cache.store("key", "value");
  const fs::path file = scratch.files().at(0);
  const fs::path moved = elsewhere.path() / "moved";
  fs::rename(file, moved);
  SECTION("another key's entry") {
    cache.store("kez", "value");
    fs::rename(scratch.files().at(0), file);
  }
  SECTION("a link") { fs::create_symlink(moved, file); }
  SECTION("a pipe") { REQUIRE(mkfifo(file.c_str(), 0600) == 0); }
  CHECK_FALSE(cache.load("key"));
  cache.store("key", "new");
  CHECK(cache.load("key") == "new");
  CHECK(read_file(moved).ends_with("value"));
}

TEST_CASE("the disk cache stays within its limit and keeps what is in use", "[runtime]") {
  const scratch_folder scratch;
  constexpr std::uint64_t limit = 64'000;
  disk_cache cache(scratch.path(), limit);
  const std::string value(1000, 'v');
  for (int index = 0; index < 150; ++index) {
    for (const fs::path& file : scratch.files()) make_older(file, 1);
    cache.store(concat(index), value);
    REQUIRE(cache.load("0"));
    REQUIRE(bytes_in(scratch) <= limit);
  }
  for (int index = 1; index < 80; ++index) CHECK_FALSE(cache.load(concat(index)));
  for (int index = 100; index < 150; ++index) CHECK(cache.load(concat(index)));

  cache.store("too large", std::string(limit, 'v'));
  CHECK_FALSE(cache.load("too large"));
  CHECK(cache.load("149"));

  disk_cache(scratch.path(), limit / 10).store("under a lower limit", value);
  CHECK(bytes_in(scratch) <= limit / 10);
}

TEST_CASE("the disk cache removes abandoned files of its own and no others", "[runtime]") {
  const scratch_folder scratch;
  const std::vector<std::string> kept{
      "notes.txt", "17", "my.vx-kernel", ".vx-kernel", "17.vx-kernel.saved", "my.vx-partial"};
  const auto leave = [&scratch](const std::string& name, int minutes_ago) {
    write_file(scratch.path() / name, std::string(5000, 'x'));
    make_older(scratch.path() / name, minutes_ago);
  };
  for (const std::string& name : kept) leave(name, 1000);
  leave("1.vx-kernel", 1000);
  leave("2.vx-partial", 1000);
  leave("3.vx-partial", 1);
  disk_cache cache(scratch.path(), 1000);
  cache.store("key", "value");
  CHECK(cache.load("key"));
  for (const std::string& name : kept) CHECK(fs::exists(scratch.path() / name));
  CHECK_FALSE(fs::exists(scratch.path() / "1.vx-kernel"));
  CHECK_FALSE(fs::exists(scratch.path() / "2.vx-partial"));
  CHECK(fs::exists(scratch.path() / "3.vx-partial"));
}

TEST_CASE("the disk cache is private whatever the umask", "[runtime]") {
  const scratch_folder scratch;
  const fs::path folder = scratch.path() / "not" / "yet";
  const mode_t earlier = umask(0);
  disk_cache(folder, plenty).store("key", "value");
  umask(earlier);
  CHECK(fs::status(folder.parent_path()).permissions() == fs::perms::owner_all);
  CHECK(fs::status(folder).permissions() == fs::perms::owner_all);
  CHECK(fs::directory_iterator(folder)->status().permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("nothing is loaded that another user could have written", "[runtime]") {
  const scratch_folder scratch;
  disk_cache cache(scratch.path(), plenty);
  cache.store("key", "value");
  REQUIRE(cache.load("key"));
  const bool is_folder = GENERATE(false, true);
  const fs::path exposed = is_folder ? scratch.path() : scratch.files().at(0);
  SECTION("the group") { fs::permissions(exposed, fs::perms::group_write, fs::perm_options::add); }
  SECTION("anyone") { fs::permissions(exposed, fs::perms::others_write, fs::perm_options::add); }
  if (geteuid() == 0) {  // Only root can give a file away.
    SECTION("its owner") { REQUIRE(chown(exposed.c_str(), stranger, stranger) == 0); }
  }
  CHECK_FALSE(cache.load("key"));
  CHECK(cache.obstacle().has_value() == is_folder);
  cache.store("other key", "value");
  CHECK(scratch.files().size() == (is_folder ? 1 : 2));
}

TEST_CASE("a read-only folder is read, and an impossible one is passed over", "[runtime]") {
  const without_root user;
  const scratch_folder scratch;
  disk_cache cache(scratch.path(), plenty);
  cache.store("old", "value");
  CHECK_FALSE(cache.obstacle());
  fs::permissions(scratch.path(), fs::perms::owner_write, fs::perm_options::remove);
  CHECK_THAT(cache.obstacle().value_or(""), mentions("read-only"));
  cache.store("new", "value");
  CHECK(cache.load("old"));
  CHECK_FALSE(cache.load("new"));

  for (const fs::path& folder : {scratch.path() / "inside", scratch.files().at(0), fs::path()}) {
    disk_cache impossible(folder, plenty);
    impossible.store("key", "value");
    CHECK_FALSE(impossible.load("key"));
    CHECK(impossible.obstacle());
  }
  fs::permissions(scratch.path(), fs::perms::owner_all);
}

TEST_CASE("writers that replace and evict never show a reader a wrong value", "[runtime]") {
  const scratch_folder scratch;
  std::atomic<int> hits = 0;
  std::atomic<int> wrong = 0;
  const auto work = [&] {
    disk_cache cache(scratch.path(), 50'000);
    for (std::size_t step = 0; step < 300; ++step) {
      const std::string key = concat(step % 20);
      const std::string value(4000 + step % 20, key.back());
      cache.store(key, value);
      if (const auto loaded = cache.load(key)) ++(*loaded == value ? hits : wrong);
    }
  };
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) thread = std::jthread(work);
  }
  CHECK(hits > 0);
  CHECK(wrong == 0);
  CHECK(bytes_in(scratch) <= 50'000);
  for (const fs::path& file : scratch.files()) CHECK(file.extension() == ".vx-kernel");
}
