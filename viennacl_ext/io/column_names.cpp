#include "viennacl_ext/io/column_names.hpp"

#include <algorithm>
#include <locale>

namespace viennacl::ext::io {

std::vector<std::string> words_of(std::string_view name) {
  const std::locale& ascii = std::locale::classic();
  // Bytes outside ASCII are parts of letters.
  const auto is_letter = [&](char byte) { return std::isalpha(byte, ascii) || (byte & 0x80) != 0; };
  std::vector<std::string> words;
  char before = ' ';
  for (const char byte : name) {
    const bool is_digit = std::isdigit(byte, ascii);
    const bool continues =
        is_digit ? std::isdigit(before, ascii)
                 : is_letter(before) && !(std::isupper(byte, ascii) && std::islower(before, ascii));
    before = byte;
    if (!is_digit && !is_letter(byte)) continue;
    (continues ? words.back() : words.emplace_back()) += std::tolower(byte, ascii);
  }
  return words;
}

std::string letters_of(std::string_view name) {
  std::string letters;
  for (const std::string& word : words_of(name)) letters += word;
  return letters;
}

bool is_one_of(std::string_view name, word_list names) {
  return std::ranges::count(names, letters_of(name)) > 0;
}

bool starts_with_word(std::string_view name, word_list words) {
  const std::vector<std::string> own = words_of(name);
  return !own.empty() && std::ranges::count(words, own.front()) > 0;
}

bool has_word(std::string_view name, word_list words) {
  const std::vector<std::string> own = words_of(name);
  return std::ranges::find_first_of(own, words) != own.end();
}

bool names_row_numbers(std::string_view name) {
  return is_one_of(name, {"id", "index", "idx", "rowid", "rownames", "unnamed0"});
}

}  // namespace viennacl::ext::io
