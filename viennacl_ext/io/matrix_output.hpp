#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "viennacl_ext/io/npy.hpp"
#include "viennacl_ext/io/text_output.hpp"

/// Writers of a matrix whose entries `entry_at(index)` gives row by row. Neither holds it whole.
namespace viennacl::ext::io {

/// A row on each line, between spaces.
void write_text_matrix(const byte_sink& write, std::size_t rows, std::size_t columns,
                       const auto& entry_at) {
  write_rows(write, columns == 0 ? 0 : rows, columns, [&](std::size_t row, std::string& text) {
    for (std::size_t column = 0; column < columns; ++column)
      append_number(text, +entry_at(row * columns + column), ' ');
    text.back() = '\n';
  });
}

void write_npy_matrix(const byte_sink& write, std::size_t rows, std::size_t columns,
                      const auto& entry_at) {
  using entry = decltype(entry_at(0));
  write(npy_header(codegen::element_type_of<entry>(), std::array{rows, columns}));
  std::vector<std::conditional_t<std::is_same_v<entry, bool>, char, entry>> block(1 << 16);
  for (std::size_t first = 0; first < rows * columns; first += block.size()) {
    block.resize(std::min(block.size(), rows * columns - first));
    for (std::size_t at = 0; at < block.size(); ++at) block[at] = entry_at(first + at);
    write({reinterpret_cast<const char*>(block.data()), block.size() * sizeof block[0]});
  }
}

}  // namespace viennacl::ext::io
