#include "viennacl_ext/io/text_output.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/parallel.hpp"

namespace viennacl::ext::io {

std::string text_cell(std::string_view text, char delimiter) {
  if (std::isfinite(number_from<double>(text).value_or(NAN))) return std::string(text);
  // A spreadsheet may split the line at other marks than ours, and so start a cell after any.
  constexpr std::string_view cell_ends = ",;\t\r\n", formula_starts = "=+-@";
  std::string cell;
  bool starts_cell = true;
  for (const char letter : text) {
    if (starts_cell && formula_starts.find(letter) != std::string_view::npos) cell += '\'';
    cell.append(letter == '"' ? 2 : 1, letter);
    starts_cell = cell_ends.find(letter) != std::string_view::npos ||
                  (starts_cell && (letter == ' ' || letter == '"'));
  }
  const bool needs_quotes =
      cell.find_first_of(std::string(cell_ends) + '"' + delimiter) != std::string::npos ||
      cell.empty() || cell.starts_with('#') || cell.starts_with('%');
  return needs_quotes ? '"' + cell + '"' : cell;
}

void write_rows(const byte_sink& write, std::size_t rows, std::size_t cells,
                const std::function<void(std::size_t, std::string&)>& append) {
  constexpr std::size_t block_cells = 1 << 16;
  const std::size_t block_rows = block_cells / std::max<std::size_t>(cells, 1) + 1;
  std::vector<std::string> blocks(usable_cores());
  for (std::size_t first = 0; first < rows; first += blocks.size() * block_rows) {
    blocks.resize(std::min(blocks.size(), (rows - first + block_rows - 1) / block_rows));
    for_each_in_parallel(blocks.size(), [&](std::size_t block) {
      std::string text = std::move(blocks[block]);  // Neighbours would share a line of the cache.
      text.clear();
      const std::size_t begin = first + block * block_rows;
      for (std::size_t row = begin; row < std::min(begin + block_rows, rows); ++row)
        append(row, text);
      blocks[block] = std::move(text);
    });
    for (const std::string& text : blocks) write(text);
  }
}

}  // namespace viennacl::ext::io
