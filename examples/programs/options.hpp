#pragma once

#include <charconv>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "viennacl_ext/io/file.hpp"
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

/// Checks a program's output files before the run, so that a mistake costs neither its time nor a
/// file.
inline void check_outputs(std::initializer_list<std::optional<std::string>> inputs,
                          std::initializer_list<std::optional<std::string>> outputs) {
  namespace fs = std::filesystem;
  namespace vx = viennacl::ext;
  std::set<fs::path> taken;
  for (const auto& path : inputs) {
    if (path && fs::is_regular_file(*path)) taken.insert(fs::canonical(*path));
  }
  for (const auto& path : outputs) {
    if (!path || fs::is_other(*path)) continue;
    const fs::path full = fs::weakly_canonical(fs::absolute(*path));
    if (!fs::is_directory(full.parent_path()) || fs::is_directory(full)) {
      throw vx::file_error("cannot write " + *path + ": it is a folder, or its folder is missing");
    }
    if (!taken.insert(full).second) {
      throw vx::argument_error(*path + " is named twice, and would be overwritten");
    }
  }
}

}  // namespace examples
