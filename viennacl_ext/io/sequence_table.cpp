#include "viennacl_ext/io/sequence_table.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "viennacl_ext/io/text_output.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

std::string time_unit::text_of(double seconds, double bin_size) const {
  // To a millionth of a bin or finer, and to the 15 digits that a double is sure of.
  const double steps_per_unit = std::pow(10, 6 - std::floor(std::log10(bin_size * per_second)));
  const double time = std::round(seconds * per_second * steps_per_unit) / steps_per_unit + 0.0;
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.begin(), digits.end(), time, std::chars_format::general, 15).ptr};
}

std::string sequence_table(std::span<const asset::candidate> sequences,
                           const asset::bin_grid& first, const asset::bin_grid& second,
                           std::span<const std::int64_t> ids, const time_unit& unit) {
  const auto time_of = [&](const asset::bin_grid& grid, std::size_t bin) {
    return unit.text_of(grid.edge(bin), grid.bin_size());
  };
  std::string text =
      concat("sequence,p_value,time_i_", unit.name, ",time_j_", unit.name, ",neurons\n");
  for (const asset::candidate& each : sequences) {
    for (const auto& [bins, neurons] : each.events) {
      std::string listed;
      for (const std::uint32_t neuron : neurons)
        listed += concat(listed.empty() ? "" : " ", ids[neuron]);
      text += concat(each.cluster, ',', each.p_value, ',', time_of(first, bins.row), ',',
                     time_of(second, bins.column), ',', text_cell(listed, ','), '\n');
    }
  }
  return text;
}

}  // namespace viennacl::ext::io
