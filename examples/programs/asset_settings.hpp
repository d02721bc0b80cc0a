#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "asset_files.hpp"
#include "asset_recording.hpp"
#include "options.hpp"
#include "program.hpp"
#include "viennacl_ext/asset/options.hpp"
#include "viennacl_ext/io/number_lines.hpp"
#include "viennacl_ext/io/phy_folder.hpp"

namespace examples {

/// vx-asset's command line, and the library's options that it stands for.
class asset_settings {
 public:
  explicit asset_settings(CLI::App& app) {
    const CLI::Validator whole_number(as_whole_number, "");
    app.add_option("SPIKES", spikes,
                   "A file of spike times or a Phy folder; without one, a generated recording");
    app.add_option("--out", out,
                   "Write the matrices, the sequences and summary.png in this folder");
    app.add_option("--device", device, "An index, gpu, cpu or part of a name");
    app.add_option(
           "--format", format_,
           "A neuron on each line, or columns of neuron and time (by the header, else lines)")
        ->check(CLI::IsMember({"lines", "columns"}));
    declare_table_options(app, table_, "the neuron and the time");
    app.add_option("--time-unit", unit_,
                   "Of all times but sample numbers, in files and in options (s)")
        ->check(CLI::IsMember(units_));
    app.add_option("--sampling-rate", sampling_rate_, "In Hz: the spike times are sample numbers")
        ->needs("SPIKES");
    app.add_option("--n-neurons", neurons_,
                   "The neurons are 0 to this less 1, silent ones included")
        ->transform(whole_number)
        ->check(CLI::Range(1, 1 << 24));
    app.add_option(
        "--t-start", recording_.start,
        "Of the recording (0, or near the first spike if that is earlier or much later)");
    app.add_option("--t-stop", recording_.stop,
                   "Of the recording (the end of the last spike's bin, or of a later window)");
    app.add_option("--t-start-i", window_i_.start, "Of window i (that of the recording)");
    app.add_option("--t-stop-i", window_i_.stop, "Likewise");
    app.add_option("--t-start-j", window_j_.start, "Of window j (that of window i)");
    app.add_option("--t-stop-j", window_j_.stop, "Likewise");
    app.add_option("--symmetric", symmetric_, "Check that the windows are equal (1) or not (0)");
    app.add_option("--bin-size", bin_size_, "(3 ms)");
    app.add_option("--kernel-width", kernel_width_, "For estimating rates (100 ms)");
    app.add_option("--rates-i", rates_i_,
                   "Rates in Hz: a neuron on each line, a number for each bin");
    app.add_option("--rates-j", rates_j_, "Likewise for window j");
    app.add_option("--rates", rates_, "Check where the rates come from")
        ->check(CLI::IsMember({"estimate", "given"}));
    app.add_option("--tails", law_, "(monte-carlo if an option asks for surrogates, else poisson)")
        ->check(CLI::IsMember(laws_));
    app.add_option("--n-surrogates", surrogates_,
                   "How many to dither (10000 for --tails monte-carlo)")
        ->transform(whole_number);
    app.add_option("--surrogate-dt", dither_, "The most that a spike is moved (5 bins)");
    app.add_option("--surrogates", given_surrogates_,
                   "Surrogates to use instead: a line for each neuron of each");
    app.add_flag("--plain-share", base_.monte_carlo.plain_share,
                 "Q = k / S, as in Elephant, rather than (1 + k) / (1 + S)");
    app.add_option("--level-q", entry_level_, "Keep Q below this, in place of --threshold-pmat");
    app.add_option("--level-f", joint_level_, "Keep F below this, in place of --threshold-jmat");
    app.add_flag("--float", base_.use_float, "Compute in float rather than double");
    CLI::Option* no_matrices = app.add_flag("--no-matrices", no_matrices_,
                                            "Write only the sequences, for large recordings");
    app.add_flag("--npy", npy_, "Write the matrices as .npy rather than text")
        ->needs("--out")
        ->excludes(no_matrices);
    app.add_option("--working-memory", base_.working_memory,
                   "For the matrices on the device, such as 2GB")
        ->transform(CLI::AsSizeValue(false));
    app.option_defaults()->always_capture_default();
    app.add_option("--seed", base_.monte_carlo.seed,
                   "Of the surrogates and the generated recording")
        ->transform(whole_number);
    app.add_option("--alpha", base_.alpha, "The largest p-value of a sequence; 1 skips the test");
    app.add_option("--test-surrogates", base_.test_surrogates,
                   "That the candidates are tested against")
        ->transform(whole_number);
    app.add_option("--bin-tolerance", base_.bin_tolerance,
                   "In bins: so far below an edge counts as on it");
    app.add_option("--filter-length", base_.filter.length, "In bins")->transform(whole_number);
    app.add_option("--filter-width", base_.filter.width, "Diagonals on each side of the middle one")
        ->transform(whole_number);
    app.add_option("--n-largest", base_.filter.n_largest,
                   "The most significant neighbours that count")
        ->transform(whole_number);
    app.add_option("--min-p-value", base_.filter.min_p_value, "Smaller tails are raised to this");
    app.add_option("--threshold-pmat", pmat_, "Keep 1 - Q above this");
    app.add_option("--threshold-jmat", jmat_, "Keep 1 - F above this");
    app.add_option("--max-distance", base_.clustering.max_distance,
                   "Between neighbours in a cluster, in bins");
    app.add_option("--min-neighbors", base_.clustering.min_neighbors,
                   "Of a core entry, itself included")
        ->transform(whole_number);
    app.add_option("--stretch", base_.clustering.stretch, "Of distances across the diagonal");
  }

  std::uint64_t seed() const { return base_.monte_carlo.seed; }
  double bin_size() const { return seconds(bin_size_).value_or(base_.bin_size); }

  vx::io::time_unit unit() const { return {unit_, units_.at(unit_)}; }

  vx::io::recorded_trains read_trains(const std::string& path, run_output& output) const {
    if (sampling_rate_ && !(*sampling_rate_ > 0 && std::isfinite(*sampling_rate_)))
      throw vx::argument_error("--sampling-rate must be a positive number of Hz");
    if (const auto folder = vx::io::phy_folder_of(path)) return read_phy_folder(*folder, output);
    using vx::io::train_format;
    const train_format format = !format_             ? train_format::detect
                                : format_ == "lines" ? train_format::lines
                                                     : train_format::columns;
    return vx::io::parse_trains(
        vx::io::read_file(path), path,
        {format, spike_units_per_second(), neurons_, table_, sampling_rate_.has_value()});
  }

  vx::asset::options options_for(const vx::asset::spike_trains& trains) const {
    vx::asset::options chosen = base_;
    chosen.bin_size = bin_size();
    chosen.kernel_width = seconds(kernel_width_).value_or(base_.kernel_width);
    if (rates_i_) chosen.rates_i = read_rates(*rates_i_);
    if (rates_j_) chosen.rates_j = read_rates(*rates_j_);
    chosen.recording = recording_of(trains, chosen);
    chosen.window_i = or_else(window_i_, chosen.recording);
    chosen.window_j = or_else(window_j_, *chosen.window_i);
    if (symmetric_ && *symmetric_ != (chosen.window_i == chosen.window_j)) {
      throw vx::argument_error(*symmetric_ ? "--symmetric is 1, but the windows differ"
                                           : "--symmetric is 0, but the windows are equal");
    }
    if (rates_ && (rates_ == "given") != (rates_i_ || rates_j_)) {
      throw vx::argument_error(
          "--rates must be given if --rates-i or --rates-j names a file, and estimate otherwise");
    }

    const bool has_surrogates =
        given_surrogates_ ||
        (surrogates_ ? *surrogates_ > 0 : dither_ || base_.monte_carlo.plain_share);
    chosen.law = laws_.at(law_.value_or(has_surrogates ? "monte-carlo" : "poisson"));
    if (!law_ && has_surrogates && (rates_i_ || rates_j_)) {
      throw vx::argument_error(
          "there are both rates and surrogates; choose between them with --tails");
    }
    chosen.monte_carlo.surrogates = surrogates_.value_or(base_.monte_carlo.surrogates);
    chosen.monte_carlo.dither = seconds(dither_);
    if (given_surrogates_)
      chosen.monte_carlo.given = read_surrogates(*given_surrogates_, trains.size());
    const vx::asset::tail_levels levels = vx::asset::thresholds(pmat_, jmat_);
    chosen.levels = {entry_level_.value_or(levels.entry), joint_level_.value_or(levels.joint)};
    chosen.keep_matrices = out && !no_matrices_;
    return chosen;
  }

  void protect_inputs(run_output& output) const {
    output.expect_all({spikes, rates_i_, rates_j_, given_surrogates_}, {});
  }

  matrix_format matrices() const {
    return no_matrices_ ? matrix_format::none : npy_ ? matrix_format::npy : matrix_format::text;
  }

  std::optional<std::string> spikes, out, device;

 private:
  struct given_window {
    std::optional<double> start, stop;
  };

  std::optional<double> seconds(std::optional<double> time) const {
    if (time) *time /= units_.at(unit_);
    return time;
  }

  vx::asset::window or_else(const given_window& given, const vx::asset::window& otherwise) const {
    return {seconds(given.start).value_or(otherwise.start),
            seconds(given.stop).value_or(otherwise.stop)};
  }

  double spike_units_per_second() const { return sampling_rate_.value_or(units_.at(unit_)); }

  /// A window shows that the recording had begun or went on, even if no neuron fired there.
  vx::asset::window recording_of(const vx::asset::spike_trains& trains,
                                 const vx::asset::options& chosen) const {
    const vx::asset::window fired = span_of(trains);
    double start = start_before(fired, chosen);
    for (const given_window& each : {window_i_, window_j_})
      start = std::min(start, seconds(each.start).value_or(start));
    start = seconds(recording_.start).value_or(start);
    double stop = stop_after(fired, start, chosen);
    for (const given_window& each : {window_i_, window_j_})
      stop = std::max(stop, seconds(each.stop).value_or(stop));
    return or_else(recording_, {start, stop});
  }

  vx::io::recorded_trains read_phy_folder(const std::filesystem::path& folder,
                                          run_output& output) const {
    if (format_ || neurons_ || !table_.columns.empty())
      throw vx::argument_error("a Phy folder takes no --format, --columns or --n-neurons");
    vx::io::phy_recording sorted = vx::io::read_phy_folder(folder, sampling_rate_);
    for (const std::filesystem::path& file : sorted.files) output.protect(file);
    output.print("sampling_rate", sorted.sampling_rate);
    output.print("noise_clusters", sorted.noise_clusters);
    return std::move(sorted.units);
  }

  static vx::asset::spike_trains read_rates(const std::string& path) {
    auto rows = vx::io::parse_number_lines(vx::io::read_file(path), path);
    std::erase(rows, std::vector<double>());
    if (rows.empty()) throw vx::file_error(path + " has no rates");
    return rows;
  }

  std::vector<vx::asset::spike_trains> read_surrogates(const std::string& path,
                                                       std::size_t neurons) const {
    auto lines = vx::io::parse_trains(vx::io::read_file(path), path,
                                      {vx::io::train_format::lines, spike_units_per_second()})
                     .trains;
    while (lines.size() % neurons != 0 && lines.back().empty()) lines.pop_back();
    if (lines.size() % neurons != 0 ||
        surrogates_.value_or(lines.size() / neurons) != lines.size() / neurons) {
      throw vx::file_error(vx::runtime::concat(path, " has ", lines.size(),
                                               " lines, but each surrogate needs one for each of ",
                                               neurons, " neurons"));
    }
    std::vector<vx::asset::spike_trains> surrogates(lines.size() / neurons);
    for (std::size_t line = 0; line < lines.size(); ++line)
      surrogates[line / neurons].push_back(std::move(lines[line]));
    return surrogates;
  }

  std::map<std::string, double> units_{{"s", 1}, {"ms", 1e3}, {"us", 1e6}};
  std::map<std::string, vx::asset::entry_law> laws_{
      {"poisson", vx::asset::entry_law::poisson},
      {"poisson-binomial", vx::asset::entry_law::poisson_binomial},
      {"monte-carlo", vx::asset::entry_law::monte_carlo}};
  vx::asset::options base_{.filter = {11, 3, 3}, .clustering = {10, 3, 5}};
  std::string unit_ = "s";
  std::optional<std::string> format_, law_, rates_, rates_i_, rates_j_, given_surrogates_;
  given_window recording_, window_i_, window_j_;
  std::optional<double> sampling_rate_, bin_size_, kernel_width_, dither_, entry_level_,
      joint_level_;
  std::optional<std::size_t> neurons_, surrogates_;
  std::optional<bool> symmetric_;
  double pmat_ = 0.99, jmat_ = 0.99999;
  vx::io::table_options table_;
  bool no_matrices_ = false, npy_ = false;
};

}  // namespace examples
