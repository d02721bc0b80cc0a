#include "viennacl_ext/io/numbers.hpp"

#include "io/testing.hpp"

TEST_CASE("integers are parsed as std::from_chars does, whatever follows them", "[io]") {
  std::size_t disagreements = 0;
  for (const std::string digits : {"9999999999", "0012345678", "8070605040", "-123456789"}) {
    for (std::size_t length = 0; length <= digits.size(); ++length) {
      for (int next = 0; next < 256; ++next) {
        for (const char* rest : {"",
                                 "\xFF"
                                 "9999999"}) {
          const std::string text = digits.substr(0, length) + static_cast<char>(next) + rest;
          const char* end = text.data() + text.size();
          std::int64_t ours = 0, expected = 0;
          if (io::integer_from_chars(text.data(), end, ours) !=
                  std::from_chars(text.data(), end, expected) ||
              ours != expected) {
            ++disagreements;
          }
        }
      }
    }
  }
  CHECK(disagreements == 0);
}
