// vx-graph: spanning forests, components, single linkage and consensus clustering of files.

#include "viennacl_ext/io/graph.hpp"

#include <malloc.h>
#include <unistd.h>

#include <chrono>
#include <future>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "options.hpp"
#include "program.hpp"
#include "viennacl_ext/graph.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/text_output.hpp"
#include "viennacl_ext/runtime/capacity.hpp"

namespace {

namespace vx = viennacl::ext;
namespace graphs = vx::graphs;
using vx::io::exact_text;
using vx::runtime::concat;

struct settings {
  std::string command, file;
  std::optional<std::string> device, format, zeros, out, matrix, graph;
  std::optional<std::string> height, disconnect, similarity;
  std::optional<std::int64_t> clusters;
  std::int64_t least_clusters = 1;
  vx::io::graph_reading reading;
};

const std::map<std::string, vx::io::graph_format>& formats() {
  using enum vx::io::graph_format;
  static const std::map<std::string, vx::io::graph_format> named{{"mtx", matrix_market},
                                                                 {"dimacs", dimacs},
                                                                 {"metis", metis},
                                                                 {"edges", edge_list},
                                                                 {"named-edges", named_edge_list}};
  return named;
}

/// Read as a file's weights are, so that the same text is the same number.
std::optional<long double> as_weight(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (const auto integer = vx::io::number_from<std::int64_t>(*text)) return *integer;
  if (const auto real = vx::io::number_from<double>(*text)) return *real;
  throw vx::argument_error(concat('"', *text, "\" is not a number"));
}

graphs::cut cut_in(const settings& chosen) {
  if (chosen.clusters) return graphs::by_count(*chosen.clusters);
  if (const auto height = as_weight(chosen.height)) return graphs::by_height(*height);
  return graphs::by_lifetime(chosen.least_clusters);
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
    command.add_flag("--hypersparse", chosen.reading.allows_hypersparse,
                     "Accept a header with vastly more vertices than entries");
    command.add_option("--zeros", chosen.zeros, "What a zero in a dense matrix stands for")
        ->check(CLI::IsMember({"edge", "no-edge"}));
    examples::declare_table_options(command, chosen.reading.table, "two vertices and any weight");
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
  examples::declare_table_options(consensus, chosen.reading.table, "the points");
  consensus.add_option("--graph", chosen.graph, "Write the co-association as a Matrix Market file");
}

/// An ensemble has no file of a graph, and its points count from 0.
void append_vertex(std::string& text, const vx::io::graph_file* file, std::size_t vertex) {
  if (file == nullptr) return vx::io::append_number(text, vertex, ' ');
  text += file->names.empty() ? file->id_of(vertex) : vx::io::text_cell(file->names[vertex], ' ');
  text += ' ';
}

/// Each stage frees arrays as large as the next one makes. Kept in one heap, they spare it the
/// faults of fresh pages.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

/// One run of a command.
class job {
 public:
  job(const settings& chosen, examples::run_output& output) : chosen_(chosen), output_(output) {}

  void run() {
    output_.expect_all({chosen_.file}, {chosen_.out, chosen_.matrix, chosen_.graph});
    if (chosen_.command == "consensus") {
      find_consensus();
    } else {
      work_on_graph();
    }
    show_progress("writing");
  }

 private:
  static void show_progress(const std::string& step) {
    if (isatty(STDERR_FILENO) != 0) std::cerr << step << '\n';
  }

  /// A driver takes as long to start as a large file does to read.
  auto while_device_starts(auto read) {
    show_progress("reading " + chosen_.file);
    auto reading = std::async(std::launch::async, read);
    device_ = &(chosen_.device ? vx::use_device(*chosen_.device) : vx::use_device());
    output_.print("device", device_->name);
    return reading.get();
  }

  /// A file with the line that `append(row, text)` makes of each row.
  void add_rows(const std::string& path, std::size_t rows, auto append) {
    output_.add(path, [rows, append = std::move(append)](const vx::io::byte_sink& write) {
      vx::io::write_rows(write, rows, 3, std::cref(append));
    });
  }

  auto timed(auto compute) {
    vx::finish();
    show_progress("computing");
    const auto start = std::chrono::steady_clock::now();
    auto result = compute();
    vx::finish();
    output_.print("compute_seconds",
                  std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return result;
  }

  /// A short file can announce billions of them.
  void require_room_for_vertices() const {
    const auto vertices = static_cast<double>(file_->vertices);
    const double largest_array = vertices * (chosen_.command == "components" ? 4 : 8);
    vx::runtime::require_device_memory(concat(file_->vertices, " vertices"), *device_,
                                       8 * vertices + largest_array, largest_array);
  }

  void work_on_graph() {
    vx::io::graph_reading reading = chosen_.reading;
    if (chosen_.format) reading.format = formats().at(*chosen_.format);
    if (chosen_.zeros) {
      reading.zeros =
          chosen_.zeros == "edge" ? vx::io::dense_zero::edge : vx::io::dense_zero::no_edge;
    }
    const auto greatest = as_weight(chosen_.similarity);
    const auto disconnect = greatest ? greatest : as_weight(chosen_.disconnect);
    file_ = std::make_shared<vx::io::graph_file>(
        while_device_starts([&] { return vx::io::read_graph(chosen_.file, reading); }));
    require_room_for_vertices();
    if (greatest) file_->subtract_weights_from(*greatest);
    output_.print_columns(file_->columns);

    vx::io::with_graph(vx::io::upper_triangle(*file_), [&](const auto& graph) {
      output_.print("vertices", graph.vertices());
      output_.print("edges", graph.entries());
      if (chosen_.command == "mst") return find_forest(graph);
      if (chosen_.command == "linkage") {
        return find_clusters([&] { return graphs::dendrogram(graph, disconnect); });
      }
      const auto found = timed([&] { return graphs::clustering(components(graph)); });
      output_.print("components", found.size());
      write_labels(found);
    });
  }

  template <class Weight>
  void find_forest(const graphs::graph<Weight>& graph) {
    using enum graphs::forest_order;
    const auto forest = timed([&] {
      return graphs::forest(minimum_spanning_forest(graph, chosen_.out ? sorted : by_position));
    });
    output_.print("components", graph.vertices() - forest.size());
    output_.print("forest_edges", forest.size());
    try {
      output_.print("forest_weight", exact_text(forest.total_weight()));
    } catch (const vx::argument_error& overflow) {  // The forest itself is right.
      std::cerr << "vx-graph: " << overflow.what() << '\n';
    }
    if (chosen_.graph) {
      output_.add(*chosen_.graph, vx::io::matrix_market_file(
                                      graph.subgraph(forest.positions()).stored(), file_->names));
    }
    if (!chosen_.out) return;
    add_rows(*chosen_.out, forest.size(),
             [file = file_, lower = vx::to_eigen(forest.lower_ends()),
              upper = vx::to_eigen(forest.upper_ends()),
              weights = vx::to_eigen(forest.weights())](std::size_t edge, std::string& text) {
               append_vertex(text, file.get(), static_cast<std::size_t>(lower.data()[edge]));
               append_vertex(text, file.get(), static_cast<std::size_t>(upper.data()[edge]));
               text.append(exact_text(weights.data()[edge])).push_back('\n');
             });
  }

  void find_consensus() {
    const auto file = while_device_starts([&] {
      return vx::io::parse_ensemble(vx::io::read_file(chosen_.file), chosen_.file,
                                    chosen_.reading.table);
    });
    vx::io::require_pairs_fit(file);
    output_.print_columns(file.columns);
    const auto labellings = vx::io::labellings_in(file);
    const auto count = static_cast<int>(file.labellings);
    output_.print("vertices", file.points);
    output_.print("labellings", count);
    std::optional<graphs::graph<int>> pairs;
    find_clusters([&] {
      pairs = graphs::co_association(labellings);
      return graphs::dendrogram(pairs->weighted_by(count - pairs->weights()), count);
    });
    output_.print("edges", pairs->entries());
    if (chosen_.graph)
      output_.add(*chosen_.graph, vx::io::matrix_market_file(pairs->canonical().stored()));
  }

  void find_clusters(const std::function<graphs::dendrogram()>& build_tree) {
    const auto [tree, found] = timed([&] {
      const graphs::dendrogram built = build_tree();
      return std::pair(built, graphs::clustering(built.clusters(cut_)));
    });
    output_.print("components", tree.components());
    output_.print("clusters", found.size());
    write_labels(found);
    if (!chosen_.matrix) return;
    auto merges = tree.merges();
    const std::size_t count = merges.size();
    add_rows(*chosen_.matrix, count, [all = std::move(merges)](std::size_t row, std::string& text) {
      const auto& [a, b, height, size] = all[row];
      text += concat(a, ' ', b, ' ', exact_text(height), ' ', size, '\n');
    });
  }

  void write_labels(const graphs::clustering& found) {
    if (!chosen_.out) return;
    const Eigen::VectorXi labels = vx::to_eigen(found.labels());
    add_rows(*chosen_.out, static_cast<std::size_t>(labels.size()),
             [file = file_, labels](std::size_t vertex, std::string& text) {
               append_vertex(text, file.get(), vertex);
               vx::io::append_number(text, labels.data()[vertex], '\n');
             });
  }

  const settings& chosen_;
  examples::run_output& output_;
  const vx::device* device_ = nullptr;
  graphs::cut cut_ = cut_in(chosen_);
  std::shared_ptr<vx::io::graph_file> file_;  ///< null for an ensemble
};

}  // namespace

int main(int argc, char** argv) try {
  keep_freed_memory();
  settings chosen;
  CLI::App app("Spanning forests, components, single linkage and consensus clustering.");
  declare_options(app, chosen);
  return examples::run_program(app, argc, argv, [&](auto& output) { job(chosen, output).run(); });
} catch (const std::exception& failure) {
  return examples::report_failure("vx-graph", failure);
}
