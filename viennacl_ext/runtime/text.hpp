#pragma once

#include <array>
#include <charconv>
#include <locale>
#include <string>
#include <string_view>
#include <type_traits>

namespace viennacl::ext::runtime {

/// Joins strings and numbers. Numbers keep every digit and ignore the locale, as kernel source and
/// error messages both need.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
      std::array<char, 32> digits{};
      text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), part).ptr);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// Of ASCII letters, whatever the locale.
inline std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = std::tolower(letter, std::locale::classic());
  return lowered;
}

}  // namespace viennacl::ext::runtime
