#include <filesystem>

#include "io/readers.hpp"
#include "support/catch.hpp"

TEST_CASE("the readers hold on the fuzzer's seeds and findings, cut short at every byte", "[io]") {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(VX_TESTS_FOLDER) / "fuzz";
  for (const auto& [name, read] : readers::by_name()) {
    CAPTURE(name);
    CHECK(readers::check(read, readers::io::read_file(folder / "seeds" / name)));
  }
  for (const char* kind : {"seeds", "findings"}) {
    for (const fs::path& path : fs::directory_iterator(folder / kind)) {
      for (std::string text = readers::io::read_file(path); !text.empty(); text.pop_back()) {
        CAPTURE(path, text.size());
        REQUIRE_NOTHROW(readers::check(readers::by_name().at(path.stem()), text));
      }
    }
  }
}
