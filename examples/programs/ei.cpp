// vx-ei: evaluates expected improvement, and suggests the next experiments from a table of results.

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "options.hpp"
#include "program.hpp"
#include "viennacl_ext/bayesopt.hpp"
#include "viennacl_ext/io/named_matrices.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/runs_table.hpp"

namespace {

namespace vx = viennacl::ext;
namespace bo = vx::bayesopt;
using examples::run_output;
using vx::runtime::concat;

struct settings {
  std::string file, bounds, generator = "sobol", kernel = "matern52";
  std::optional<std::string> device, pending;
  bool use_float = false, logarithm = false, exact = false, given = false, maximize = false;
  vx::io::table_options table;
  bo::sampling draws{.samples = 1 << 16};
  bo::suggest_options search;
};

void declare_evaluate(CLI::App& command, settings& chosen) {
  const CLI::Validator whole_number(examples::as_whole_number, "");
  command.add_option("FILE", chosen.file, "Matrices, each after a line: name rows columns")
      ->required();
  command.add_flag("--log", chosen.logarithm, "The log form, smoothed unless --exact");
  command.add_flag("--exact", chosen.exact, "The closed form, for q = 1 and p = 0");
  command.add_flag("--given-posterior", chosen.given,
                   "Use the file's mean and cholesky even if it has train_x");
  command.option_defaults()->always_capture_default();
  command.add_option("--samples", chosen.draws.samples, "Normal vectors")->transform(whole_number);
  command.add_option("--seed", chosen.draws.seed, "Of the samples")->transform(whole_number);
  command.add_option("--generator", chosen.generator, "Of the samples")
      ->check(CLI::IsMember({"sobol", "philox"}));
}

void declare_suggest(CLI::App& command, settings& chosen) {
  const CLI::Validator whole_number(examples::as_whole_number, "");
  bo::suggest_options& search = chosen.search;
  command.add_option("OBSERVATIONS", chosen.file, "CSV: a point on each row, and its value last")
      ->required();
  command.add_option("--bounds", chosen.bounds, "LO:HI,... for each dimension")->required();
  command.add_option("--pending", chosen.pending, "CSV: the points that are still running");
  command.add_flag("--maximize", chosen.maximize, "Seek the highest value rather than the lowest");
  examples::declare_table_options(command, chosen.table, "the coordinates and then the value");
  command.add_option("--signal-variance", search.known.signal_variance, "Default: fitted");
  command.add_option("--noise-variance", search.known.noise_variance, "Default: fitted");
  command.add_option("--length-scales", search.known.length_scales, "L or L,L,... Default: fitted")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.option_defaults()->always_capture_default();
  command.add_option("--q", search.q, "Points to suggest")->transform(whole_number);
  command.add_option("--seed", search.seed, "Of the starts and the samples")
      ->transform(whole_number);
  command.add_option("--kernel", chosen.kernel, "The covariance")
      ->check(CLI::IsMember({"matern52", "squared-exponential"}));
  command.add_option("--samples", search.samples, "Normal vectors")->transform(whole_number);
  command.add_option("--starts", search.starts, "Sets that climb at once")->transform(whole_number);
  command.add_option("--steps", search.steps, "Of gradient ascent")->transform(whole_number);
}

void print_all(run_output& output, std::string_view name, std::span<const double> values) {
  std::string line(name);
  for (const double value : values) line += concat(' ', value);
  output.print(line);
}

auto as_one_row(const bo::table& matrix) {
  return Eigen::Map<const Eigen::RowVectorXd>(matrix.entries.data(), std::ssize(matrix.entries));
}

template <class T>
bo::posterior<T> given_posterior(const vx::io::named_matrices& file) {
  const std::size_t m = file["mean"].entries.size();
  const auto mean = as_one_row(file["mean"]);
  const auto factor = as_one_row(file.shaped("cholesky", m, m));
  if (!file.has("grad_mean")) return {mean, factor};
  const bo::table& slopes = file["grad_mean"];
  return {mean, factor, slopes.rows, as_one_row(slopes),
          as_one_row(file.shaped("grad_cholesky", slopes.entries.size() * m, m))};
}

template <class T>
bo::posterior<T> process_posterior(const vx::io::named_matrices& file, run_output& output) {
  const double kernel = file.number("kernel");
  if (kernel != 0 && kernel != 1) {
    throw vx::argument_error(
        concat("kernel is ", kernel, ", but must be 0 (squared exponential) or 1 (Matern 5/2)"));
  }
  const bo::gaussian_process<T> process(
      as_eigen(file["train_x"]), as_eigen(file["train_y"]),
      {kernel == 0 ? bo::covariance_kernel::squared_exponential : bo::covariance_kernel::matern52,
       file.number("signal_variance"), file["length_scales"].entries,
       file["noise_variance"].entries});
  const bo::table none;
  auto sets =
      process.at(as_one_row(file.shaped("to_sample", file["to_sample"].rows, process.dimensions())),
                 as_eigen(file.has("being_sampled") ? file["being_sampled"] : none));
  output.print("training_jitter", process.jitter());
  return sets;
}

template <class T>
void evaluate(const settings& chosen, const vx::io::named_matrices& file, run_output& output) {
  const bool is_given = chosen.given || (file.has("mean") && !file.has("train_x"));
  const bo::improvement<T> improvement(
      is_given ? given_posterior<T>(file) : process_posterior<T>(file, output),
      {file.number("best"), chosen.exact, chosen.logarithm, chosen.draws});
  bo::estimates<T> result = improvement;  // Builds the kernels.
  result.check();
  const auto began = std::chrono::steady_clock::now();
  result = improvement;
  vx::finish();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;

  const auto show = [&](const std::string& name, const auto& container) {
    print_all(output, name, bo::downloaded(vx::expr::array_behind(container)).entries);
  };
  const std::string name = chosen.logarithm ? "log_ei" : "ei";
  if (!chosen.exact) output.print("samples", chosen.draws.samples);
  show(name, result.value);
  show("standard_error", result.standard_error);
  if (result.gradient.size2() > 0) show("grad_" + name, result.gradient);
  show("jitter", result.jitter);
  output.print("compute_seconds", taken.count());
}

std::vector<bo::interval> bounds_in(const std::string& text) {
  std::vector<bo::interval> bounds;
  for (const std::string& part : CLI::detail::split(text, ',')) {
    const std::size_t colon = std::min(part.find(':'), part.size());
    const auto low = vx::io::number_in(CLI::detail::trim_copy(part.substr(0, colon)));
    const auto high =
        vx::io::number_in(CLI::detail::trim_copy(part.substr(std::min(colon + 1, part.size()))));
    if (!low || !high) {
      throw vx::argument_error(concat("--bounds: \"", part, "\" is not LO:HI, as in 0:1,-5:2.5"));
    }
    bounds.push_back({*low, *high});
  }
  return bounds;
}

void suggest(settings& chosen, run_output& output) {
  const vx::io::finished_runs finished =
      vx::io::parse_finished_runs(vx::io::read_file(chosen.file), chosen.file, chosen.table);
  const vx::io::pending_runs pending =
      chosen.pending ? vx::io::parse_pending_runs(vx::io::read_file(*chosen.pending),
                                                  *chosen.pending, finished, chosen.table)
                     : vx::io::pending_runs();

  bo::suggest_options& options = chosen.search;
  options.bounds = bounds_in(chosen.bounds);
  if (options.bounds.size() != finished.points.columns) {
    throw vx::argument_error(concat(
        "there are bounds for ", options.bounds.size(), " dimensions, but ", chosen.file, " has ",
        finished.points.columns, " columns before the value; choose among them with --columns"));
  }
  options.goal = chosen.maximize ? bo::goal::maximize : bo::goal::minimize;
  options.use_float = chosen.use_float;
  if (chosen.kernel != "matern52") {
    options.known.kernel = bo::covariance_kernel::squared_exponential;
  }
  if (isatty(STDERR_FILENO) != 0) {
    options.progress = [steps = options.steps](std::size_t done) {
      std::cerr << "step " << done << " of " << steps << (done == steps ? "\n" : "\r");
    };
  }
  const bo::suggestion next = bo::suggest(as_eigen(finished.points), as_eigen(finished.values),
                                          as_eigen(pending.points), options);

  output.print_columns(finished.columns);
  output.print_columns(pending.columns);
  output.print("goal", chosen.maximize ? "maximize" : "minimize");
  output.print("observations", finished.points.rows);
  output.print("incomplete_rows", finished.incomplete_rows);
  output.print("pending", pending.points.rows);
  if (!finished.names.empty()) output.print("objective", finished.names.back());
  const bo::table points = bo::table_of(next.points);
  for (std::size_t i = 0; i < points.rows; ++i) {
    print_all(output, "point", points[i]);
    output.print("predicted_mean", next.predictions[i].mean);
    output.print("predicted_deviation", next.predictions[i].deviation);
  }
  output.print("best", next.best);
  output.print("ei", next.expected_improvement);
  output.print("standard_error", next.standard_error);
  output.print("jitter", next.jitter);
  output.print("signal_variance", next.prior.signal_variance);
  print_all(output, "noise_variance", next.prior.noise_variances);
  print_all(output, "length_scales", next.prior.length_scales);
  output.print("fit_seconds", next.fit_seconds);
  output.print("compute_seconds", next.compute_seconds);
}

void run(settings& chosen, bool evaluates, run_output& output) {
  const vx::device& device = chosen.device ? vx::use_device(*chosen.device) : vx::use_device();
  chosen.use_float = chosen.use_float || !device.has_fp64;
  output.print("device", device.name);
  output.print("type", chosen.use_float ? "float" : "double");
  if (!evaluates) return suggest(chosen, output);
  if (chosen.generator == "philox") chosen.draws.generator = bo::generator::philox;
  const vx::io::named_matrices file(vx::io::read_file(chosen.file), chosen.file);
  (chosen.use_float ? evaluate<float> : evaluate<double>)(chosen, file, output);
}

}  // namespace

int main(int argc, char** argv) try {
  settings chosen;
  CLI::App app("Evaluates expected improvement, and suggests the next experiments.");
  app.require_subcommand(1)->fallthrough()->footer(
      "--device and --float go with either subcommand.");
  app.add_option("--device", chosen.device, "An index, gpu, cpu or part of a name");
  app.add_flag("--float", chosen.use_float, "Compute in float, as a device without double does");
  CLI::App* evaluating = app.add_subcommand("evaluate", "One set's improvement and its gradient");
  declare_evaluate(*evaluating, chosen);
  declare_suggest(*app.add_subcommand("suggest", "The next points to try"), chosen);
  return examples::run_program(app, argc, argv,
                               [&](auto& output) { run(chosen, evaluating->parsed(), output); });
} catch (const std::exception& failure) {
  return examples::report_failure("vx-ei", failure);
}
