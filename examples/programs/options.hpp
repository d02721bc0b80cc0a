#pragma once

#include <charconv>
#include <cstdint>
#include <string>

#include "viennacl_ext/runtime/text.hpp"

namespace examples {

/// Left alone, CLI11 reads "-1" as a huge count and "010" as octal.
inline std::string as_whole_number(std::string& text) {
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size()) {
    return viennacl::ext::runtime::concat('"', text, "\" is not a whole number");
  }
  text = viennacl::ext::runtime::concat(value);
  return "";
}

}  // namespace examples
