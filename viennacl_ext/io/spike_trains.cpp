#include "viennacl_ext/io/spike_trains.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/number_lines.hpp"
#include "viennacl_ext/io/numbering.hpp"
#include "viennacl_ext/io/table.hpp"

namespace viennacl::ext::io {
namespace {

using runtime::concat;

bool names_a_time(std::string_view name) {
  return letters_of(name).find("time") != std::string::npos || starts_with_word(name, {"t"}) ||
         is_one_of(name, {"s", "ms", "us", "seconds", "sample", "samples"});
}

bool names_a_neuron(std::string_view name) {
  return !names_a_time(name) &&
         (has_word(name, {"neuron", "neurons", "unit", "units", "cell", "cluster", "clusters",
                          "sender", "senders", "gid", "channel"}) ||
          is_one_of(name, {"id", "i", "index"}));
}

bool names_a_clock_count(std::string_view name) {
  return has_word(name, {"sample", "samples", "step", "steps", "frame", "bin", "tick", "ticks"});
}

bool is_whole(double number) { return number >= 0 && number == std::floor(number); }

std::size_t count_distinct(std::vector<double> values) {
  std::ranges::sort(values);
  return static_cast<std::size_t>(std::unique(values.begin(), values.end()) - values.begin());
}

bool are_whole(const std::vector<double>& values) { return std::ranges::all_of(values, is_whole); }

/// Times are seldom all whole, and a neuron never repeats one.
bool could_be_ids(const std::vector<double>& values) {
  return !values.empty() && are_whole(values) && 4 * count_distinct(values) <= 3 * values.size();
}

using line_list = std::vector<std::reference_wrapper<const std::vector<double>>>;

/// Whether lines of one length have a column that suits neurons or trials better than times.
bool look_like_columns(const line_list& rows, std::size_t width) {
  constexpr std::size_t widest_table = 8;
  if (width < 2 || width > widest_table) return false;
  std::vector<std::vector<double>> columns(width);
  bool ascend = true;
  for (const std::vector<double>& row : rows) {
    ascend = ascend && std::ranges::is_sorted(row);
    for (std::size_t column = 0; column < width; ++column) columns[column].push_back(row[column]);
  }
  const auto whole_columns = std::ranges::count_if(columns, are_whole);
  return whole_columns > 0 && (width == 2 || whole_columns < std::ssize(columns) || !ascend ||
                               std::ranges::any_of(columns, could_be_ids));
}

/// Whether lines of one length are ids above their times, or counts for each bin.
bool look_like_rows(const line_list& rows) {
  return std::ranges::any_of(rows, could_be_ids) ||
         (rows.size() == 2 && are_whole(rows[0]) != are_whole(rows[1]));
}

/// What else a file without a header could be, or nothing.
std::string_view other_reading_of(const asset::spike_trains& lines) {
  line_list rows;
  std::ranges::copy_if(lines, std::back_inserter(rows), std::not_fn(std::ranges::empty));
  if (rows.size() < 2) return {};
  const std::vector<double>& top = rows.front();
  const bool is_table =
      std::ranges::all_of(rows, [&](auto row) { return row.get().size() == top.size(); });
  if (is_table && look_like_columns(rows, top.size()))
    return "columns of neuron and time, which take --format columns or --columns";
  double next = 0;
  if (top.size() > 1 && std::ranges::all_of(top, [&](double cell) { return cell == next++; }))
    return "a table with the numbers of its columns on top, which must be left out";
  if (is_table && look_like_rows(rows))
    return "rows of neuron ids or of counts, which must be saved as columns of neuron and time";
  next = top.front() == 0 ? 0 : 1;
  if (std::ranges::all_of(rows, [&](auto row) { return row.get().front() == next++; }))
    return "lines that start with the neuron's id, which must be left out";
  return {};
}

recorded_trains trains_in_lines(std::string_view bytes, const std::string& name,
                                train_format format) {
  recorded_trains recorded{parse_number_lines(bytes, name), {}};
  if (const std::string_view other =
          format == train_format::lines ? "" : other_reading_of(recorded.trains);
      !other.empty()) {
    throw file_error(concat(name, " looks like ", other,
                            "; if each line is a neuron's times, say so with --format lines"));
  }
  recorded.ids.resize(recorded.trains.size());
  std::iota(recorded.ids.begin(), recorded.ids.end(), 0);
  return recorded;
}

void check_time_unit(const table& file, std::size_t column, const train_file_options& options) {
  // The micro sign comes as UTF-8, as Windows' own byte, or as the Greek letter.
  static const std::map<std::string, double> per_second{
      {"s", 1},           {"sec", 1},       {"seconds", 1},
      {"ms", 1e3},        {"msec", 1e3},    {"milliseconds", 1e3},
      {"us", 1e6},        {"usec", 1e6},    {"microseconds", 1e6},
      {"\xC2\xB5s", 1e6}, {"\xB5s", 1e6},   {"\xCE\xBCs", 1e6},
      {"ns", 1e9},        {"min", 1.0 / 60}};
  const std::string name = runtime::lower_case(file.name_of(column));
  for (const std::string& spelling : {name, std::string(file.name_of(column))}) {
    const std::vector<std::string> words = words_of(spelling);
    const auto unit = words.empty() ? per_second.end() : per_second.find(words.back());
    if (unit == per_second.end()) continue;
    if (options.counts_samples)
      file.fail(concat("the times are in ", unit->first, ", so --sampling-rate must be left out"));
    if (unit->second == options.units_per_second) return;
    file.fail(concat("the times are in ", unit->first,
                     ", but must be in the unit of --time-unit, which may be s, ms or us"));
  }
  if (names_a_clock_count(name) && file.chosen().empty() && !options.counts_samples) {
    file.fail(
        concat("the column ", file.shown(column),
               " seems to count the ticks of a clock; give its --sampling-rate or, if it holds "
               "times, choose it with --columns"));
  }
}

/// The columns of the neuron and the time, in that order.
column_list choose_spike_columns(const table& file, bool counts_samples) {
  file.require_chosen(2, 2, "2 columns: the neuron and the time");
  if (!file.chosen().empty()) return file.chosen();
  column_list neuron = file.columns_named(names_a_neuron), time = file.columns_named(names_a_time);
  if (neuron.size() > 1) neuron = without(neuron, file.columns_named(names_row_numbers));
  if (time.size() > 1) {  // A table may give each spike both as a time and as a sample number.
    std::erase_if(time, [&](std::size_t column) {
      return names_a_clock_count(file.name_of(column)) != counts_samples;
    });
  }
  column_list columns = file.data_columns();
  if (neuron.size() == 1 && time.size() == 1) return {neuron[0], time[0]};
  if (columns.size() == 2 && neuron.size() < 2 && time.size() < 2) {
    if (time != column_list{columns[0]} && neuron != column_list{columns[1]}) return columns;
    // Such a comment may be prose, as "# time stamps" is.
    if (!file.header_is_comment()) return {columns[1], columns[0]};
  }
  file.fail(concat("it is not clear which of the ", columns.size(),
                   " columns hold the neuron and the time; say so with --columns, in that order"));
}

/// The trials of an experiment each have a clock of their own.
void check_for_trials(const table& file) {
  const column_list trials = file.columns_named([](auto name) {
    return starts_with_word(name, {"trial", "sweep"});
  });
  if (trials.empty() || file.read({{{cell_kind::word, {trials[0]}}}}).groups[0].words.size() < 2) {
    return;
  }
  file.fail(concat("the column ", file.shown(trials[0]),
                   " tells of several trials; if they share one clock, choose the neuron and the "
                   "time with --columns"));
}

recorded_trains trains_in_columns(const table& file, const train_file_options& options) {
  if (file.width() == 0) return {};
  const column_list columns = choose_spike_columns(file, options.counts_samples);
  check_time_unit(file, columns[1], options);
  if (file.chosen().empty()) check_for_trials(file);
  const column_data rows = file.read(
      {{{cell_kind::whole, {columns[0]}, {}, "--columns chooses the neuron and then the time"},
        {cell_kind::finite, {columns[1]}}}});
  const std::vector<std::int64_t>& ids = rows.groups[0].integers;
  const std::vector<double>& times = rows.groups[1].reals;

  numbering<std::int64_t> neurons;
  asset::spike_trains by_appearance;
  for (std::size_t row = 0; row < rows.rows; ++row) {
    if (ids[row] < 0)
      rows.fail(row, concat("a neuron must be a whole number from 0, not ", ids[row]));
    const std::size_t neuron = neurons.number_of(ids[row]);
    (neuron < by_appearance.size() ? by_appearance[neuron] : by_appearance.emplace_back())
        .push_back(times[row]);
  }
  const bool is_named = !file.chosen().empty() || names_a_neuron(file.name_of(columns[0])) ||
                        names_a_time(file.name_of(columns[1]));
  if (!is_named && are_whole(times) && count_distinct(times) < by_appearance.size()) {
    file.fail(
        "both columns hold whole numbers, and the second has fewer different ones, as the "
        "neurons would; choose the neuron and the time with --columns 1,2 or --columns 2,1");
  }
  recorded_trains recorded{
      {}, neurons.keys(), file.uses({{"neuron", {columns[0]}}, {"time", {columns[1]}}})};
  std::ranges::sort(recorded.ids);
  for (const std::int64_t id : recorded.ids)
    recorded.trains.push_back(std::move(by_appearance[neurons.number_of(id)]));
  return recorded;
}

table spike_table(std::string_view bytes, const std::string& name, const table_options& options) {
  return {bytes, name, options, {[](std::string_view column) {
            return names_a_neuron(column) || names_a_time(column);
          }}};
}

bool is_in_columns(std::string_view bytes, const std::string& name,
                   const train_file_options& options) {
  if (options.format != train_format::detect) return options.format == train_format::columns;
  if (!options.table.columns.empty() || options.table.header == header_row::present) return true;
  try {
    const table file = spike_table(bytes, name, options.table);
    // A comment such as "neuron times" may well stand above lines, so its rows must agree.
    const column_list neuron = file.columns_named(names_a_neuron);
    return !neuron.empty() && !file.columns_named(names_a_time).empty() &&
           (!file.header_is_comment() || file.read({{{cell_kind::whole, {neuron[0]}}}}).rows > 0);
  } catch (const file_error&) {  // Lines of many lengths are no table.
    return false;
  }
}

/// Adds the silent neurons, so that there are those from 0 to `neurons` - 1.
void fill_up(recorded_trains& recorded, std::size_t neurons, const std::string& name) {
  asset::spike_trains all(neurons);
  for (std::size_t index = 0; index < recorded.ids.size(); ++index) {
    if (recorded.trains[index].empty()) continue;
    const auto id = static_cast<std::size_t>(recorded.ids[index]);
    if (id >= neurons) {
      throw file_error(concat(name, " has spikes of neuron ", id, ", but there are to be ", neurons,
                              " neurons, from 0"));
    }
    all[id] = std::move(recorded.trains[index]);
  }
  recorded.trains = std::move(all);
  recorded.ids.resize(neurons);
  std::iota(recorded.ids.begin(), recorded.ids.end(), 0);
}

}  // namespace

recorded_trains parse_trains(std::string_view bytes, const std::string& name,
                             const train_file_options& options) {
  if (options.format == train_format::lines &&
      (!options.table.columns.empty() || options.table.header == header_row::present)) {
    throw argument_error("--columns and --header go with --format columns, not with lines");
  }
  recorded_trains recorded =
      is_in_columns(bytes, name, options)
          ? trains_in_columns(spike_table(bytes, name, options.table), options)
          : trains_in_lines(bytes, name, options.format);
  if (std::ranges::all_of(recorded.trains, std::ranges::empty))
    throw file_error(name + " has no spikes");
  if (options.neurons) fill_up(recorded, *options.neurons, name);
  for (std::vector<double>& times : recorded.trains) {
    for (double& time : times) time /= options.units_per_second;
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
