#include "viennacl_ext/io/python_dictionary.hpp"

#include <algorithm>

namespace viennacl::ext::io {
namespace {

/// Takes the text up to an `end` that is outside strings and brackets, and passes that.
std::string_view take_literal(std::string_view& text, char end) {
  std::size_t length = 0;
  int depth = 0;
  for (char quote = 0; length < text.size(); ++length) {
    const char letter = text[length];
    if (quote != 0) {
      if (letter == '\\') ++length;
      if (letter == quote) quote = 0;
    } else if (letter == '\'' || letter == '"') {
      quote = letter;
    } else if (letter == '(' || letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ')' || letter == ']' || letter == '}') {
      --depth;
    } else if (letter == end && depth == 0) {
      break;
    }
  }
  std::string_view literal = text.substr(0, length);
  text.remove_prefix(std::min(length + 1, text.size()));
  while (literal.starts_with(' ')) literal.remove_prefix(1);
  while (literal.ends_with(' ')) literal.remove_suffix(1);
  return literal;
}

std::string_view bare_value(std::string_view literal) {
  const bool is_string = literal.size() > 1 && (literal[0] == '\'' || literal[0] == '"');
  const bool is_numpy = literal.starts_with("np.") && literal.ends_with(')');
  if (!is_string && !is_numpy) return literal;
  literal.remove_suffix(1);
  return literal.substr(is_string ? 1 : literal.find('(') + 1);
}

}  // namespace

std::optional<std::string_view> dictionary_entry(std::string_view dictionary,
                                                 std::string_view key) {
  if (!dictionary.starts_with('{') || !dictionary.ends_with('}')) return std::nullopt;
  for (std::string_view rest = dictionary.substr(1, dictionary.size() - 2); !rest.empty();) {
    const std::string_view name = take_literal(rest, ':');
    const std::string_view value = take_literal(rest, ',');
    if (bare_value(name) == key) return bare_value(value);
  }
  return std::nullopt;
}

}  // namespace viennacl::ext::io
