// vx-dropconnect: trains a DropConnect network on a table and tests it on held-out rows.

#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "embedded_data.hpp"
#include "options.hpp"
#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/io/csv.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/table.hpp"
#include "viennacl_ext/nn/classifier.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace {

namespace vx = viennacl::ext;
using vx::runtime::concat;

struct settings {
  std::optional<std::string> data, device, predictions;
  std::optional<std::size_t> test_rows;
  vx::io::header_row header = vx::io::header_row::detect;
  vx::nn::training_options training;
};

void declare_options(CLI::App& app, settings& chosen) {
  const CLI::Validator whole_number(examples::as_whole_number, "");
  vx::nn::training_options& training = chosen.training;
  app.add_option("DATA", chosen.data,
                 "CSV file of numbers with a label last (default: handwritten digits)");
  app.add_option("--device", chosen.device, "An index, gpu, cpu or part of a name");
  app.add_option("--test-rows", chosen.test_rows, "Rows held out for the test (default: a quarter)")
      ->transform(whole_number);
  app.add_option("--predictions", chosen.predictions,
                 "Write line,label,predicted for the test rows to this file");
  app.add_flag_callback(
      "--header", [&chosen] { chosen.header = vx::io::header_row::present; },
      "The first row names the columns (default: detect)");
  app.add_flag_callback(
      "--no-header", [&chosen] { chosen.header = vx::io::header_row::absent; },
      "The first row is data");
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
    return vx::io::parse_labelled_table(examples::embedded_data("digits.csv"), "the digits");
  }
  std::error_code ignored;
  if (chosen.predictions &&
      std::filesystem::equivalent(*chosen.data, *chosen.predictions, ignored)) {
    throw vx::argument_error(concat("--predictions would overwrite the data in ", *chosen.data));
  }
  return vx::io::parse_labelled_table(vx::io::read_file(*chosen.data), *chosen.data, chosen.header);
}

void run(settings chosen) {
  const auto [data, class_names, lines] = read_table(chosen);
  if (data.examples() >= 20 && 2 * data.classes > data.examples()) {
    throw vx::argument_error(concat("the last column has ", data.classes, " different values in ",
                                    data.examples(), " rows; it should be the class label"));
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
    predictions +=
        concat(lines[split.test[index]], ',', vx::io::csv_cell(class_names[test.labels[index]]),
               ',', vx::io::csv_cell(class_names[predicted[index]]), '\n');
  }
  if (chosen.predictions) vx::io::write_file(*chosen.predictions, predictions);
  std::cout << concat("device ", device.name, "\nfeatures ", data.features, "\nclasses ",
                      data.classes, "\ntraining_rows ", training.examples(), "\ntest_rows ",
                      test_rows, "\ntest_split ", split.spread ? "spread" : "last",
                      "\ntest_accuracy ", correct / static_cast<double>(test_rows),
                      "\ncompute_seconds ", elapsed.count(), '\n');
}

}  // namespace

int main(int argc, char** argv) try {
  settings chosen;
  CLI::App app("Trains a DropConnect network on a table and tests it on held-out rows.");
  declare_options(app, chosen);
  CLI11_PARSE(app, argc, argv);
  run(chosen);
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "vx-dropconnect: " << failure.what() << '\n';
  return 1;
}
