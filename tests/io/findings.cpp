#include <filesystem>
#include <fstream>

#include "io/readers.hpp"
#include "support/catch.hpp"

namespace {

/// Not unpacked, even if they start as gzip does.
std::string raw_bytes(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

TEST_CASE("the readers hold on the fuzzer's seeds and findings, cut short at every byte", "[io]") {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(VX_TESTS_FOLDER) / "fuzz";
  for (const auto& [name, read] : readers::by_name()) {
    CAPTURE(name);
    CHECK(readers::check(read, raw_bytes(folder / "seeds" / name)));
  }
  for (const char* kind : {"seeds", "findings"}) {
    for (const fs::path& path : fs::directory_iterator(folder / kind)) {
      for (std::string text = raw_bytes(path); !text.empty(); text.pop_back()) {
        CAPTURE(path, text.size());
        REQUIRE_NOTHROW(readers::check(readers::by_name().at(path.stem()), text));
      }
    }
  }
}
