#include "viennacl_ext/io/spike_trains.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/number_lines.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;
using trains_by_id = std::map<std::int64_t, std::vector<double>>;

bool is_neuron_id(double number) {
  return number >= 0 && number < 0x1p53 && number == std::floor(number);
}

trains_by_id trains_in_lines(std::string_view text, const std::string& name, train_format format) {
  asset::spike_trains lines = parse_number_lines(text, name);
  const auto could_be_a_spike = [](const std::vector<double>& line) {
    return line.empty() || (line.size() == 2 && (is_neuron_id(line[0]) || is_neuron_id(line[1])));
  };
  if (format != train_format::lines &&
      std::ranges::count(lines, 2U, &std::vector<double>::size) > 1 &&
      std::ranges::all_of(lines, could_be_a_spike)) {
    throw file_error(
        name + " looks like two columns of neuron and time; choose the format, columns or lines");
  }
  trains_by_id trains;
  for (std::vector<double>& line : lines) trains.emplace(std::ssize(trains), std::move(line));
  return trains;
}

/// The column that a header gives to the times. Throws if it names another unit than is expected.
std::size_t time_column_in(const csv_record& header, const csv_reader& reader,
                           double units_per_second) {
  static const std::regex time_name(".*time.*|t([^a-z].*)?", std::regex::icase);
  static const std::regex unit_name(".*[^a-z](s|ms|us)\\W*", std::regex::icase);
  const auto names_time = [&](std::size_t column) {
    return std::regex_match(header.cells[column].substr(0, 64), time_name);
  };
  const std::size_t column = names_time(0) && !names_time(1) ? 0 : 1;
  const std::string title = header.cells[column].substr(0, 64);
  if (std::smatch unit; std::regex_match(title, unit, unit_name)) {
    const char prefix = static_cast<char>(std::tolower(*unit[1].first));
    if ((prefix == 's' ? 1 : prefix == 'm' ? 1e3 : 1e6) != units_per_second) {
      reader.fail(header.line, concat("the times are in ", unit.str(1),
                                      ", so that must be chosen as the time unit"));
    }
  }
  return column;
}

trains_by_id trains_in_columns(std::string_view text, const std::string& name,
                               double units_per_second) {
  csv_reader reader(text, name);
  number_reader numbers(reader);
  trains_by_id trains;
  std::size_t time = 1;
  for (csv_record record; reader.next(record);) {
    while (record.cells.back().empty() && record.cells.size() > 2) record.cells.pop_back();
    if (trains.empty() && !has_a_number(record)) {
      if (record.cells.size() == 2) time = time_column_in(record, reader, units_per_second);
      continue;
    }
    if (record.cells.size() != 2) {
      reader.fail(record.line,
                  concat("expected 2 columns (neuron, time), but found ", record.cells.size()));
    }
    const double id = numbers.read(record, 1 - time);
    if (!is_neuron_id(id))
      reader.fail(record.line, concat("a neuron must be a whole number from 0, not ", id));
    trains[static_cast<std::int64_t>(id)].push_back(numbers.read(record, time));
  }
  numbers.check_decimal_marks();
  return trains;
}

}  // namespace

recorded_trains parse_trains(std::string_view text, const std::string& name,
                             const train_file_options& options) {
  trains_by_id found = options.format == train_format::columns
                           ? trains_in_columns(text, name, options.units_per_second)
                           : trains_in_lines(text, name, options.format);
  if (std::ranges::all_of(found, [](const auto& neuron) { return neuron.second.empty(); }))
    throw file_error(name + " has no spikes");
  for (std::size_t id = 0; id < options.neurons.value_or(0); ++id)
    found.try_emplace(static_cast<std::int64_t>(id));

  recorded_trains recorded;
  for (auto& [id, times] : found) {
    if (options.neurons && static_cast<std::size_t>(id) >= *options.neurons) {
      if (times.empty()) continue;
      throw file_error(concat(name, " has spikes of neuron ", id, ", but there are to be ",
                              *options.neurons, " neurons, from 0"));
    }
    for (double& time : times) time /= options.units_per_second;
    recorded.trains.push_back(std::move(times));
    recorded.ids.push_back(id);
  }
  return recorded;
}

std::string sequence_lines(std::span<const asset::sequence> sequences,
                           std::span<const std::int64_t> ids) {
  std::string text;
  for (const auto& [cluster, events] : sequences) {
    for (const auto& [bins, neurons] : events) {
      text += concat(cluster, ' ', bins.row, ' ', bins.column);
      for (const std::uint32_t neuron : neurons) text += concat(' ', ids[neuron]);
      text += '\n';
    }
  }
  return text;
}

}  // namespace viennacl::ext::io
