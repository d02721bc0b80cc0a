#pragma once

#include <optional>
#include <string_view>

/// Dictionaries as Python prints them, which .npy headers and NetworkX's edge lists hold.
namespace viennacl::ext::io {

inline bool is_dictionary(std::string_view text) {
  return text == "{}" ||
         ((text.starts_with("{'") || text.starts_with("{\"")) && text.ends_with('}'));
}

/// The text of the value under a key, without the quotes of a string or the np.float64(...) of a
/// NumPy number.
std::optional<std::string_view> dictionary_entry(std::string_view dictionary, std::string_view key);

}  // namespace viennacl::ext::io
