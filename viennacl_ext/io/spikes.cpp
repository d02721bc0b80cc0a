#include "viennacl_ext/io/spikes.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

constexpr std::array<std::string_view, 3> neuron_columns{"v0", "drive", "tau_ms"};

/// Without case, spaces or punctuation, so that "Tau (ms)" is tau_ms.
std::string letters_of(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    if (std::isalnum(code) != 0) letters += static_cast<char>(std::tolower(code));
  }
  return letters;
}

std::array<std::size_t, 3> columns_named_in(const csv_record& header, const csv_reader& reader) {
  std::array<std::size_t, 3> columns{};
  for (std::size_t wanted = 0; wanted < columns.size(); ++wanted) {
    const std::string name = letters_of(neuron_columns[wanted]);
    const auto found = std::ranges::count(header.cells, name, letters_of);
    if (found != 1) {
      reader.fail(header.line,
                  concat("this is taken for a header, as it has no numbers, but it has ", found,
                         " columns named ", neuron_columns[wanted]));
    }
    columns[wanted] = static_cast<std::size_t>(std::ranges::find(header.cells, name, letters_of) -
                                               header.cells.begin());
  }
  return columns;
}

}  // namespace

std::vector<spikes::leaky_neuron> parse_neurons(std::string_view text, const std::string& name) {
  csv_reader reader(text, name);
  const std::vector<csv_record> all = reader.all_records();
  std::span<const csv_record> records(all);
  std::array<std::size_t, 3> columns{0, 1, 2};
  std::size_t width = columns.size();
  // Any lines above the header are its title.
  const auto header = std::ranges::find_if(all, [](const csv_record& record) {
    return std::ranges::count(record.cells, "v0", letters_of) > 0 || has_a_number(record);
  });
  if (!all.empty() && !has_a_number(all.front())) {
    const auto names = header == all.end() || has_a_number(*header) ? all.begin() : header;
    columns = columns_named_in(*names, reader);
    width = names->cells.size();
    records = {names + 1, all.end()};
  }
  if (records.empty()) throw file_error(name + " has no neurons");

  std::vector<spikes::leaky_neuron> neurons;
  number_reader numbers(reader);
  for (const csv_record& record : records) {
    if (record.cells.size() != width) {
      reader.fail(record.line,
                  concat("expected ", width, " columns (v0, drive, tau_ms), but found ",
                         record.cells.size()));
    }
    neurons.push_back({numbers.read(record, columns[0]), numbers.read(record, columns[1]),
                       numbers.read(record, columns[2])});
    if (neurons.back().tau_ms <= 0) {
      reader.fail(record.line, concat("tau_ms must be positive, not ", neurons.back().tau_ms));
    }
  }
  numbers.check_decimal_marks();
  return neurons;
}

std::string spikes_by_step(std::span<const spikes::spike> fired, std::size_t steps) {
  std::string text = "# step count indices...\n";
  for (std::int64_t step = 0; step < static_cast<std::int64_t>(steps); ++step) {
    const auto count = static_cast<std::size_t>(
        std::ranges::upper_bound(fired, step, {}, &spikes::spike::step) - fired.begin());
    text += concat(step, ' ', count);
    for (const spikes::spike& each : fired.first(count)) text += concat(' ', each.neuron);
    text += '\n';
    fired = fired.subspan(count);
  }
  return text;
}

std::string spike_trains(std::span<const spikes::spike> fired, double dt_ms) {
  std::string text = "# neuron time_s\n";
  for (const auto [step, neuron] : fired) {
    // 15 digits drop the product's rounding, so that step 3 of 0.1 ms is 0.0003 exactly.
    std::array<char, 32> time{};
    std::to_chars(time.begin(), time.end(), static_cast<double>(step) * dt_ms / 1000,
                  std::chars_format::general, 15);
    text += concat(neuron, ' ', time.data(), '\n');
  }
  return text;
}

}  // namespace viennacl::ext::io
