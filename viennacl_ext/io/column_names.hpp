#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

/// What the names in a header say, whatever their case and punctuation.
namespace viennacl::ext::io {

using word_list = std::initializer_list<std::string_view>;

/// In lower case: "FromNode2" and "from_node (2)" both give from, node and 2.
std::vector<std::string> words_of(std::string_view name);
/// The words run together, so that "Tau (ms)" and "tau_ms" are the same.
std::string letters_of(std::string_view name);

bool is_one_of(std::string_view name, word_list names);
bool starts_with_word(std::string_view name, word_list words);
bool has_word(std::string_view name, word_list words);

/// Such as Id or index.
bool names_row_numbers(std::string_view name);

}  // namespace viennacl::ext::io
