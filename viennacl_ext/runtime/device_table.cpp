#include "viennacl_ext/runtime/device_table.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

using row = std::array<std::string, 10>;

row row_of(std::size_t index, bool marked) {
  const device& shown = devices()[index];
  return {marked ? "*" : " ",
          concat(index),
          std::string(name_of(shown.kind)),
          concat(shown.compute_units),
          concat(shown.memory_bytes >> 20, " MiB"),
          concat(shown.local_memory_bytes >> 10, " KiB"),
          concat(shown.max_group_size),
          shown.has_fp64 ? "yes" : "no",
          shown.name,
          shown.platform};
}

}  // namespace

std::string device_table(const device* marked) {
  if (devices().empty()) return {};
  std::vector<row> rows{
      {" ", "index", "kind", "units", "memory", "local", "group", "double", "name", "platform"}};
  for (std::size_t index = 0; index < devices().size(); ++index) {
    rows.push_back(row_of(index, marked && *marked == devices()[index]));
  }
  std::vector<std::string> lines(rows.size());
  std::size_t start = 0;
  for (std::size_t column = 0; column < row().size(); ++column) {
    std::size_t end = 0;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      lines[line].resize(start, ' ');
      lines[line] += rows[line][column];
      end = std::max(end, lines[line].size());
    }
    start = end + 2;
  }
  std::string table;
  for (const std::string& line : lines) table += concat(line, '\n');
  for (std::size_t index = 0; index < devices().size(); ++index) {
    const std::string& obstacle = devices()[index].obstacle;
    if (!obstacle.empty()) table += concat("Device ", index, " cannot be used: ", obstacle, ".\n");
  }
  return table;
}

}  // namespace viennacl::ext::runtime
