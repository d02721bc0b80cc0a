#pragma once

#include <charconv>
#include <cstdint>
#include <string>

#include <CLI/CLI.hpp>

#include "viennacl_ext/io/table_options.hpp"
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

/// `order` says what the columns are, as in "the neuron and the time".
inline void declare_table_options(CLI::App& app, viennacl::ext::io::table_options& chosen,
                                  const std::string& order) {
  using enum viennacl::ext::io::header_row;
  app.add_option("--columns", chosen.columns, "Names, or numbers from 1, of " + order)
      ->delimiter(',')
      ->allow_extra_args(false);
  CLI::Option* with_header = app.add_flag_callback(
      "--header", [&chosen] { chosen.header = present; }, "The first row names the columns");
  app.add_flag_callback(
         "--no-header", [&chosen] { chosen.header = absent; }, "The first row is data")
      ->excludes(with_header);
  app.add_option("--delimiters", chosen.delimiters,
                 "Each of these characters ends a cell; a space stands for any blanks");
}

}  // namespace examples
