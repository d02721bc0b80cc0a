#pragma once

#include <csignal>
#include <functional>
#include <initializer_list>
#include <iostream>
#include <new>
#include <optional>
#include <span>
#include <string>

#include <CLI/CLI.hpp>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/output_files.hpp"
#include "viennacl_ext/io/table_options.hpp"

namespace examples {

/// All that a run puts out: its files, and the lines `name value...` that it prints. None of it
/// appears unless the run succeeds.
class run_output : public viennacl::ext::io::output_files {
 public:
  using paths = std::initializer_list<std::optional<std::string>>;

  /// Checks those of the files that are given.
  void expect_all(paths inputs, paths outputs) {
    for (const auto& path : inputs) {
      if (path) protect(*path);
    }
    for (const auto& path : outputs) {
      if (path) expect(*path);
    }
  }

  void print(std::string_view name, const auto&... values) {
    report_ +=
        viennacl::ext::runtime::concat(name, viennacl::ext::runtime::concat(' ', values)..., '\n');
  }

  void print_columns(std::span<const viennacl::ext::io::column_use> uses) {
    for (const auto& [role, columns] : uses) print("columns_" + role, columns);
  }

  void finish() const { commit(report_); }

 private:
  std::string report_;
};

/// The body of main(). It parses the command line and gives the exit status.
inline int run_program(CLI::App& app, int argc, char** argv,
                       const std::function<void(run_output&)>& run) {
  // These would end the process before it has removed its unfinished files.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& stop) {
    const int status = app.exit(stop);
    if (!std::cout.flush()) throw viennacl::ext::file_error("cannot write the standard output");
    return status;
  }
  run_output output;
  run(output);
  output.finish();
  return 0;
}

/// Gives the exit status.
inline int report_failure(std::string_view program, const std::exception& failure) {
  const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
  std::cerr << program << ": "
            << (lacks_memory ? "there is not enough main memory for this request" : failure.what())
            << '\n';
  return 1;
}

}  // namespace examples
