// vx-dropconnect: trains a DropConnect network on a table and tests it on held-out rows.

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "embedded_data.hpp"
#include "options.hpp"
#include "program.hpp"
#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/io/labelled_table.hpp"
#include "viennacl_ext/io/text_output.hpp"
#include "viennacl_ext/nn/classifier.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace {

namespace vx = viennacl::ext;
using vx::runtime::concat;

struct settings {
  std::optional<std::string> data, device, predictions;
  std::optional<std::size_t> test_rows;
  vx::io::labelled_table_options reading;
  vx::nn::training_options training;
};

void declare_options(CLI::App& app, settings& chosen) {
  const CLI::Validator whole_number(examples::as_whole_number, "");
  vx::nn::training_options& training = chosen.training;
  app.add_option("DATA", chosen.data,
                 "A table of numbers with a label (default: handwritten digits)");
  app.add_option("--device", chosen.device, "An index, gpu, cpu or part of a name");
  app.add_option("--test-rows", chosen.test_rows, "Rows held out for the test (default: a quarter)")
      ->transform(whole_number);
  app.add_option("--predictions", chosen.predictions,
                 "Write line,label,predicted for the test rows to this file");
  examples::declare_table_options(app, chosen.reading.table, "the features and then the label");
  app.add_option("--label", chosen.reading.label,
                 "The label's column (default: label, or the last)");
  app.add_option("--ignore", chosen.reading.ignored, "Columns that are no features")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--skip-incomplete", chosen.reading.skips_incomplete,
               "Leave out the rows that have a missing value");
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", training.seed, "Seed of the weights, the shuffling and the masks")
      ->transform(whole_number);
  app.add_option("--hidden", training.hidden_units, "Hidden units")->transform(whole_number);
  app.add_option("--keep", training.keep, "Probability of keeping a weight");
  app.add_option("--rate", training.rate, "Learning rate");
  app.add_option("--batch", training.batch_size, "Examples in a mini-batch")
      ->transform(whole_number);
  app.add_option("--epochs", training.epochs, "Passes over the training rows")
      ->transform(whole_number);
}

vx::io::labelled_table read_table(const settings& chosen) {
  if (!chosen.data) {
    return vx::io::parse_labelled_table(examples::embedded_data("digits.csv"), "the digits",
                                        chosen.reading);
  }
  return vx::io::parse_labelled_table(vx::io::read_file(*chosen.data), *chosen.data,
                                      chosen.reading);
}

void run(settings chosen, examples::run_output& output) {
  output.expect_all({chosen.data}, {chosen.predictions});
  const auto [data, class_names, lines, incomplete_rows, columns] = read_table(chosen);
  if (data.examples() >= 20 && 2 * data.classes > data.examples()) {
    throw vx::argument_error(concat("the label's column has ", data.classes,
                                    " different values in ", data.examples(),
                                    " rows; choose the classes with --label"));
  }
  const std::size_t test_rows = chosen.test_rows.value_or((data.examples() + 3) / 4);
  if (test_rows == 0) throw vx::argument_error("--test-rows must be at least 1");
  const vx::nn::data_split split = vx::nn::hold_out(data, test_rows);
  const vx::nn::dataset training = data.subset(split.training);
  const vx::nn::dataset test = data.subset(split.test);

  const vx::device& device = chosen.device ? vx::use_device(*chosen.device) : vx::use_device();
  if (isatty(STDERR_FILENO) != 0) {
    std::cerr << "building kernels\r";
    chosen.training.progress = [epochs = chosen.training.epochs](std::size_t done) {
      std::cerr << "\033[Kepoch " << done << " of " << epochs << (done == epochs ? "\n" : "\r");
    };
  }
  const auto start = std::chrono::steady_clock::now();
  const std::vector<std::size_t> predicted =
      vx::nn::classifier(training, chosen.training).predict(test.values);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  double correct = 0;
  std::string predictions = "line,label,predicted\n";
  for (std::size_t index = 0; index < test_rows; ++index) {
    if (predicted[index] == test.labels[index]) ++correct;
    predictions += concat(lines[split.test[index]], ',',
                          vx::io::text_cell(class_names[test.labels[index]], ','), ',',
                          vx::io::text_cell(class_names[predicted[index]], ','), '\n');
  }
  if (chosen.predictions) {
    output.add(*chosen.predictions,
               [text = std::move(predictions)](const vx::io::byte_sink& write) { write(text); });
  }
  output.print("device", device.name);
  output.print_columns(columns);
  if (chosen.reading.skips_incomplete) output.print("incomplete_rows", incomplete_rows);
  output.print("features", data.features);
  output.print("classes", data.classes);
  output.print("training_rows", training.examples());
  output.print("test_rows", test_rows);
  output.print("test_split", split.spread ? "spread" : "last");
  output.print("test_accuracy", correct / static_cast<double>(test_rows));
  output.print("compute_seconds", elapsed.count());
}

}  // namespace

int main(int argc, char** argv) try {
  settings chosen;
  CLI::App app("Trains a DropConnect network on a table and tests it on held-out rows.");
  declare_options(app, chosen);
  return examples::run_program(app, argc, argv, [&](auto& output) { run(chosen, output); });
} catch (const std::exception& failure) {
  return examples::report_failure("vx-dropconnect", failure);
}
