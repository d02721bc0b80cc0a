#include "viennacl_ext/io/spikes.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/huge_pages.hpp"
#include "viennacl_ext/io/table.hpp"
#include "viennacl_ext/io/text_output.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

constexpr std::array<std::string_view, 3> neuron_columns{"v0", "drive", "tau_ms"};

bool names_a_neuron_column(std::string_view name) {
  return is_one_of(name, {"v0", "drive"}) || starts_with_word(name, {"tau"});
}

column_list choose_neuron_columns(const table& file) {
  file.require_chosen(3, 3, "3 columns: v0, drive and tau_ms");
  if (!file.chosen().empty()) return file.chosen();
  const std::string advice = "; choose v0, drive and tau_ms with --columns";
  // A comment may be loose about names, so long as it contradicts nothing.
  const auto fits_place = [&](std::size_t column) {
    const std::string_view name = file.name_of(column);
    return file.header_is_comment()
               ? !names_a_neuron_column(name) ||
                     letters_of(neuron_columns[column]).starts_with(letters_of(name))
               : name.empty() || name == concat(column);
  };
  column_list columns{0, 1, 2};
  if (file.width() == 3 && std::ranges::all_of(columns, fits_place)) return columns;
  if (!file.has_header()) file.fail(concat("expected 3 columns, but found ", file.width(), advice));
  if (columns = file.data_columns(); columns.size() == 3 && file.name_of(columns[0]) == "0")
    return columns;
  columns.clear();
  for (const std::string_view wanted : neuron_columns) {
    const column_list named =
        file.columns_named([&](auto name) { return letters_of(name) == letters_of(wanted); });
    if (named.size() != 1)
      file.fail(concat("the header has ", named.size(), " columns named ", wanted, advice));
    columns.push_back(named[0]);
  }
  return columns;
}

}  // namespace

neuron_file parse_neurons(std::string_view bytes, const std::string& name,
                          const table_options& options) {
  const table file(bytes, name, options, {names_a_neuron_column});
  if (file.width() == 0) throw file_error(name + " has no neurons");
  const column_list columns = choose_neuron_columns(file);
  column_data rows = file.read({{{cell_kind::finite, columns}}});
  if (rows.rows == 0) throw file_error(name + " has no neurons");
  neuron_file result;
  reserve_on_huge_pages(result.neurons, rows.rows);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    if (row % (1 << 17) == 0) discard_front(rows.groups[0].reals, 3 * row);
    const double* cells = &rows.groups[0].reals[3 * row];
    if (cells[2] <= 0) rows.fail(row, concat("tau_ms must be positive, not ", cells[2]));
    result.neurons.push_back({cells[0], cells[1], cells[2]});
  }
  result.columns =
      file.uses({{"v0", {columns[0]}}, {"drive", {columns[1]}}, {"tau_ms", {columns[2]}}});
  return result;
}

void write_spikes_by_step(const byte_sink& write, std::span<const spikes::spike> fired,
                          std::size_t steps) {
  write("# step count indices...\n");
  const std::size_t cells = 2 + fired.size() / std::max<std::size_t>(steps, 1);
  write_rows(write, steps, cells, [fired](std::size_t step, std::string& text) {
    const auto first_from = [fired](std::size_t from) {
      return std::ranges::lower_bound(fired, static_cast<std::int64_t>(from), {},
                                      &spikes::spike::step);
    };
    const std::span own(first_from(step), first_from(step + 1));
    append_number(text, step, ' ');
    append_number(text, own.size(), ' ');
    for (const spikes::spike& each : own) append_number(text, each.neuron, ' ');
    text.back() = '\n';
  });
}

void write_spike_times(const byte_sink& write, std::span<const spikes::spike> fired, double dt_ms) {
  write("# neuron time_s\n");
  write_rows(write, fired.size(), 2, [=](std::size_t spike, std::string& text) {
    // 15 digits drop the product's rounding, so that step 3 of 0.1 ms is 0.0003 exactly.
    std::array<char, 32> time{};
    std::to_chars(time.begin(), time.end(), static_cast<double>(fired[spike].step) * dt_ms / 1000,
                  std::chars_format::general, 15);
    append_number(text, fired[spike].neuron, ' ');
    text.append(time.data()).push_back('\n');
  });
}

}  // namespace viennacl::ext::io
