// vx-bench-read READER FILE: reads one file, in a process of its own so that its memory can be
// measured, and prints the seconds that took and the peak in bytes.

#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

#include "viennacl_ext/io/ensemble_file.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/graph_file.hpp"
#include "viennacl_ext/io/labelled_table.hpp"
#include "viennacl_ext/io/named_matrices.hpp"
#include "viennacl_ext/io/spike_trains.hpp"
#include "viennacl_ext/io/spikes.hpp"

namespace {

/// getrusage() would count the parent's memory, which this process had until it began.
double peak_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  double kibibytes = 0;
  status >> kibibytes;
  return 1024 * kibibytes;
}

}  // namespace

int main(int argc, char** argv) try {
  namespace io = viennacl::ext::io;
  if (argc != 3) throw std::invalid_argument("the arguments are a reader and a file");
  const std::string path = argv[2];
  const std::map<std::string, std::function<void()>> readers{
      {"table", [&] { io::parse_labelled_table(io::read_file(path), path); }},
      {"neurons", [&] { io::parse_neurons(io::read_file(path), path); }},
      {"trains", [&] { io::parse_trains(io::read_file(path), path); }},
      {"matrices", [&] { const io::named_matrices read(io::read_file(path), path); }},
      {"ensemble", [&] { io::parse_ensemble(io::read_file(path), path); }},
      {"graph", [&] { io::read_graph(path); }}};
  const auto start = std::chrono::steady_clock::now();
  readers.at(argv[1])();
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << ' ' << peak_bytes() << '\n';
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "vx-bench-read: " << failure.what() << '\n';
  return 1;
}
