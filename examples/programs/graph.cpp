// vx-graph: spanning forests, components, single linkage and consensus clustering of files.

#include "viennacl_ext/io/graph.hpp"

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <map>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "options.hpp"
#include "viennacl_ext/graph.hpp"
#include "viennacl_ext/io/graph_scanner.hpp"

namespace {

namespace vx = viennacl::ext;
namespace graphs = vx::graphs;
using vx::io::weight_text;
using vx::runtime::concat;

struct settings {
  std::string command, file;
  std::optional<std::string> device, format, out, matrix, graph;
  std::optional<std::string> height, disconnect, similarity;
  std::optional<std::int64_t> clusters;
  std::int64_t least_clusters = 1;
  bool hypersparse = false;
};

const std::map<std::string, vx::io::graph_format>& formats() {
  using enum vx::io::graph_format;
  static const std::map<std::string, vx::io::graph_format> named{
      {"mtx", matrix_market}, {"dimacs", dimacs}, {"metis", metis}, {"edges", edge_list}};
  return named;
}

/// Read as a file's weights are, so that the same text is the same number.
std::optional<long double> as_weight(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (const auto integer = vx::io::number_from<std::int64_t>(*text)) return *integer;
  if (const auto real = vx::io::number_from<double>(*text)) return *real;
  throw vx::argument_error(concat('"', *text, "\" is not a number"));
}

void declare_cuts(CLI::App& command, settings& chosen) {
  const CLI::Validator whole_number(examples::as_whole_number, "");
  auto* count = command.add_option("--clusters", chosen.clusters, "Cut into this many clusters")
                    ->transform(whole_number);
  auto* height = command.add_option("--height", chosen.height, "Keep the edges up to this weight")
                     ->excludes(count);
  command
      .add_option("--min-clusters", chosen.least_clusters,
                  "The fewest clusters for the default cut, by lifetime")
      ->transform(whole_number)
      ->excludes(count, height);
  command.add_option("--matrix", chosen.matrix, "Write the linkage matrix: a, b, height, size");
}

void declare_options(CLI::App& app, settings& chosen) {
  app.require_subcommand(1)->fallthrough();
  app.add_option("--device", chosen.device, "An index, gpu, cpu or part of a name");
  const auto add_command = [&](const std::string& name, const std::string& purpose,
                               const std::string& file) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, purpose);
    command.callback([&chosen, name] { chosen.command = name; });
    command.add_option("FILE", chosen.file, file)->required();
    command.add_option("--out", chosen.out,
                       name == "mst" ? "Write a line for each edge: lo, hi, weight"
                                     : "Write a line for each vertex: vertex, label");
    return command;
  };
  const auto add_graph_command = [&](const std::string& name,
                                     const std::string& purpose) -> CLI::App& {
    CLI::App& command = add_command(name, purpose, "Matrix Market, DIMACS, METIS or an edge list");
    command.add_option("--format", chosen.format, "By default, from the file's extension")
        ->check(CLI::IsMember(formats()));
    command.add_flag("--hypersparse", chosen.hypersparse,
                     "Accept a header with vastly more vertices than entries");
    return command;
  };

  CLI::App& mst = add_graph_command("mst", "The minimum spanning forest");
  add_graph_command("components", "The connected components");
  CLI::App& linkage = add_graph_command("linkage", "Single-linkage clusters");
  CLI::App& consensus =
      add_command("consensus", "The consensus of several clusterings", "A labelling on each line");
  const std::string similarity = "The weights are similarities up to N: use N - w";
  mst.add_option("--similarity", chosen.similarity, similarity);
  mst.add_option("--graph", chosen.graph, "Write the forest as a Matrix Market file");
  declare_cuts(linkage, chosen);
  linkage
      .add_option("--disconnect-weight", chosen.disconnect, "The weight of pairs without an edge")
      ->excludes(linkage.add_option("--similarity", chosen.similarity,
                                    similarity + ", and N for pairs without an edge"));
  declare_cuts(consensus, chosen);
  consensus.add_option("--graph", chosen.graph, "Write the co-association as a Matrix Market file");
}

/// One run of a command. Nothing is written until all is computed.
class job {
 public:
  explicit job(const settings& chosen) : chosen_(chosen) {}

  void run() {
    examples::check_outputs({chosen_.file}, {chosen_.out, chosen_.matrix, chosen_.graph});
    print("device", (chosen_.device ? vx::use_device(*chosen_.device) : vx::use_device()).name);
    show_progress("reading " + chosen_.file);
    if (chosen_.command == "consensus") {
      find_consensus();
    } else {
      work_on_graph();
    }
    show_progress("writing");
    for (const auto& [path, contents] : files_) vx::io::write_file(path, contents);
    std::cout << results_;
  }

 private:
  static void show_progress(const std::string& step) {
    if (isatty(STDERR_FILENO) != 0) std::cerr << step << '\n';
  }
  void print(std::string_view name, const auto& value) {
    results_ += concat(name, ' ', value, '\n');
  }

  auto timed(auto compute) {
    vx::finish();
    show_progress("computing");
    const auto start = std::chrono::steady_clock::now();
    auto result = compute();
    vx::finish();
    print("compute_seconds",
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return result;
  }

  graphs::cut cut() const {
    if (chosen_.clusters) return graphs::by_count(*chosen_.clusters);
    if (const auto height = as_weight(chosen_.height)) return graphs::by_height(*height);
    return graphs::by_lifetime(chosen_.least_clusters);
  }

  void work_on_graph() {
    vx::io::graph_reading reading{.allows_hypersparse = chosen_.hypersparse};
    if (chosen_.format) reading.format = formats().at(*chosen_.format);
    const auto greatest = as_weight(chosen_.similarity);
    const auto disconnect = greatest ? greatest : as_weight(chosen_.disconnect);
    vx::io::graph_file file = vx::io::read_graph(chosen_.file, reading);
    if (greatest) file.subtract_weights_from(*greatest);
    id_of_ = [&file](std::size_t vertex) { return file.id_of(vertex); };

    vx::io::with_graph(file, [&](const auto& graph) {
      print("vertices", graph.vertices());
      print("edges", graph.entries() / 2);
      if (chosen_.command == "mst") return find_forest(graph);
      if (chosen_.command == "linkage") {
        return find_clusters([&] { return graphs::dendrogram(graph, disconnect); });
      }
      const auto found = timed([&] { return graphs::clustering(components(graph)); });
      print("components", found.size());
      write_labels(found);
    });
  }

  template <class Weight>
  void find_forest(const graphs::graph<Weight>& graph) {
    const auto forest = timed([&] { return graphs::forest(minimum_spanning_forest(graph)); });
    print("components", graph.vertices() - forest.size());
    print("forest_edges", forest.size());
    try {
      print("forest_weight", weight_text(forest.total_weight()));
    } catch (const vx::argument_error& overflow) {  // The forest itself is right.
      std::cerr << "vx-graph: " << overflow.what() << '\n';
    }
    if (chosen_.graph) {
      files_[*chosen_.graph] =
          vx::io::matrix_market_text(graph.subgraph(forest.positions()).stored());
    }
    if (!chosen_.out) return;
    std::string& text = files_[*chosen_.out];
    const Eigen::VectorXi lower = vx::to_eigen(forest.lower_ends());
    const Eigen::VectorXi upper = vx::to_eigen(forest.upper_ends());
    const auto weights = vx::to_eigen(forest.weights());
    for (Eigen::Index edge = 0; edge < weights.size(); ++edge) {
      text += concat(id_of_(static_cast<std::size_t>(lower[edge])), ' ',
                     id_of_(static_cast<std::size_t>(upper[edge])), ' ', weight_text(weights[edge]),
                     '\n');
    }
  }

  void find_consensus() {
    const auto file = vx::io::parse_ensemble(vx::io::read_file(chosen_.file), chosen_.file);
    const auto labellings = vx::io::labellings_in(file);
    const auto count = static_cast<int>(file.labellings);
    print("vertices", file.points);
    print("labellings", count);
    std::optional<graphs::graph<int>> pairs;
    find_clusters([&] {
      pairs = graphs::co_association(labellings);
      return graphs::dendrogram(pairs->weighted_by(count - pairs->weights()), count);
    });
    print("edges", pairs->entries());
    if (chosen_.graph)
      files_[*chosen_.graph] = vx::io::matrix_market_text(pairs->canonical().stored());
  }

  void find_clusters(const std::function<graphs::dendrogram()>& build_tree) {
    const graphs::cut wanted = cut();
    const auto [tree, found] = timed([&] {
      const graphs::dendrogram built = build_tree();
      return std::pair(built, graphs::clustering(built.clusters(wanted)));
    });
    print("components", tree.components());
    print("clusters", found.size());
    write_labels(found);
    if (!chosen_.matrix) return;
    std::string& text = files_[*chosen_.matrix];
    for (const auto& [a, b, height, size] : tree.merges()) {
      text += concat(a, ' ', b, ' ', weight_text(height), ' ', size, '\n');
    }
  }

  void write_labels(const graphs::clustering& found) {
    if (!chosen_.out) return;
    std::string& text = files_[*chosen_.out];
    std::size_t vertex = 0;
    for (const int label : vx::to_eigen(found.labels())) {
      text += concat(id_of_(vertex++), ' ', label, '\n');
    }
  }

  const settings& chosen_;
  std::function<std::string(std::size_t)> id_of_ = [](std::size_t point) { return concat(point); };
  std::string results_;
  std::map<std::string, std::string> files_;
};

}  // namespace

int main(int argc, char** argv) try {
  settings chosen;
  CLI::App app("Spanning forests, components, single linkage and consensus clustering.");
  declare_options(app, chosen);
  CLI11_PARSE(app, argc, argv);
  job(chosen).run();
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "vx-graph: " << failure.what() << '\n';
  return 1;
}
