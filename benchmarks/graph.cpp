// Spanning forests and components beside Boost.Graph, consensus clustering, and the readers.
// If VX_BENCH_GRAPHS names a folder, the graphs are saved there for report/scipy_peers.py.

#include "viennacl_ext/io/graph.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <vector>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/incremental_components.hpp>
#include <boost/graph/kruskal_min_spanning_tree.hpp>

#include "graph_inputs.hpp"
#include "harness.hpp"
#include "viennacl_ext/graph.hpp"

namespace bench {
namespace {
namespace graph_work {

namespace graphs = vx::graphs;
using graph = graphs::graph<int>;
using vx::runtime::concat;

struct input {
  const char* name;
  edge_triples (*edges)();  ///< null for the co-association
};

constexpr std::array inputs{input{"grid", grid_edges}, input{"random", random_edges},
                            input{"road", road_edges}, input{"rmat", rmat_edges},
                            input{"co_association", nullptr}};

auto ensemble() {
  return vx::io::labellings_in({ensemble_labellings, ensemble_points, ensemble_labels()});
}

graph build(const input& which) {
  if (which.edges) {
    const edge_triples edges = which.edges();
    return graph::from_edges(edges.vertices, edges.source, edges.destination, edges.weights);
  }
  const graph pairs = graphs::co_association(ensemble());
  // One more than the disagreements, as SciPy drops edges that weigh 0.
  return graph::from_csr(pairs.first_edge(), pairs.destinations(),
                         int{ensemble_labellings + 1} - pairs.weights());
}

/// As 32-bit words: the vertices, the entries, and the three arrays of CSR.
void save(const std::filesystem::path& path, const graph& saved) {
  std::ofstream file(path, std::ios::binary);
  const Eigen::VectorXi sizes =
      Eigen::Vector2<std::size_t>(saved.vertices(), saved.entries()).cast<int>();
  for (const Eigen::VectorXi& words :
       {sizes, vx::to_eigen(saved.first_edge()), vx::to_eigen(saved.destinations()),
        vx::to_eigen(saved.weights())}) {
    file.write(reinterpret_cast<const char*>(words.data()), words.size() * 4);
  }
  if (!file.flush()) throw vx::file_error("cannot write " + path.string());
}

using boost_graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, int,
                                                       boost::no_property, unsigned, unsigned>;

/// With each edge once.
boost_graph for_boost(const graph& from) {
  const Eigen::VectorXi source = vx::to_eigen(from.sources());
  const Eigen::VectorXi destination = vx::to_eigen(from.destinations());
  const Eigen::VectorXi weights = vx::to_eigen(from.weights());
  std::vector<std::pair<unsigned, unsigned>> ends;
  std::vector<int> kept;
  for (Eigen::Index entry = 0; entry < source.size(); ++entry) {
    if (source[entry] > destination[entry]) continue;
    ends.emplace_back(source[entry], destination[entry]);
    kept.push_back(weights[entry]);
  }
  return {boost::edges_are_sorted, ends.begin(), ends.end(), kept.begin(),
          static_cast<unsigned>(from.vertices())};
}

struct test_graph {
  explicit test_graph(std::size_t which)
      : built(build(inputs.at(which))),
        plain(graph::from_csr(built.first_edge(), built.destinations(), built.weights())),
        peer(for_boost(built)) {
    if (const char* folder = std::getenv("VX_BENCH_GRAPHS")) {
      save(std::filesystem::path(folder) / concat(inputs.at(which).name, ".csr"), built);
    }
  }

  std::size_t boost_components() const {
    std::vector<unsigned> rank(num_vertices(peer)), parent(rank.size());
    const auto index = get(boost::vertex_index, peer);
    boost::disjoint_sets sets(boost::make_iterator_property_map(rank.begin(), index),
                              boost::make_iterator_property_map(parent.begin(), index));
    boost::initialize_incremental_components(peer, sets);
    boost::incremental_components(peer, sets);
    return sets.count_sets(vertices(peer).first, vertices(peer).second);
  }

  graph built;
  graph plain;  ///< the same arrays, of which nothing is known
  boost_graph peer;
  std::size_t component_count = boost_components();
};

trial our_forest(const test_graph& data, const graph& of, graphs::forest_order order) {
  const auto forest = std::make_shared<graphs::forest<int>>();
  return {.call = [forest, &of, order] { *forest = minimum_spanning_forest(of, order); },
          .is_right =
              [forest, &data, &of] {
                const graphs::clustering spanned =
                    components(of.where(minimum_spanning_forest(of)));
                return spanned.size() == data.component_count &&
                       forest->size() + spanned.size() == data.built.vertices();
              }};
}

std::int64_t boost_forest_weight(const boost_graph& peer) {
  std::vector<boost_graph::edge_descriptor> forest;
  boost::kruskal_minimum_spanning_tree(peer, std::back_inserter(forest),
                                       boost::weight_map(get(boost::edge_bundle, peer))
                                           .vertex_index_map(get(boost::vertex_index, peer)));
  std::int64_t total = 0;
  for (const auto& edge : forest) total += peer[edge];
  return total;
}

/// It takes up to a minute, so it runs once. That run also checks our forest's weight.
void add_boost_forest(std::size_t which) {
  const auto body = [which](benchmark::State& state) {
    const test_graph data(which);  // The shared data belongs to the trials.
    std::int64_t total = 0;
    while (state.KeepRunning()) total = boost_forest_weight(data.peer);
    if (total != graphs::forest(minimum_spanning_forest(data.plain)).total_weight()) {
      return state.SkipWithError("the forests differ in weight");
    }
    for (const char* unused : {"launches", "traffic_bytes", "extra_bytes"})
      state.counters[unused] = 0;
  };
  benchmark::RegisterBenchmark(concat("forest/", inputs.at(which).name, "/boost_kruskal").c_str(),
                               body)
      ->Iterations(1)
      ->Repetitions(1)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

trial our_components(const test_graph& data, const graph& of) {
  const auto labels = std::make_shared<viennacl::vector<int>>();
  return {.call = [labels, &of] { *labels = components(of); },
          .is_right =
              [labels, &data] {
                return static_cast<std::size_t>(vx::to_eigen(*labels).maxCoeff()) + 1 ==
                       data.component_count;
              }};
}

void add_graph(std::size_t which, bool with_peers) {
  const auto add_way = [which](const std::string& work, const std::string& way, auto prepare) {
    add(concat(work, '/', inputs.at(which).name), way,
        [=] { return prepare(data_for<test_graph>(which)); });
  };
  using enum graphs::forest_order;
  using data = const test_graph&;
  const bool is_canonical = inputs.at(which).edges != nullptr;
  add_way("forest", "ours", [](data d) { return our_forest(d, d.plain, by_position); });
  add_way("forest", "ours_as_mask", [](data d) {
    const auto marks = std::make_shared<viennacl::vector<bool>>();
    return trial{.call = [marks, &d] { *marks = minimum_spanning_forest(d.plain); },
                 .is_right =
                     [marks, &d] {
                       return std::cmp_equal(vx::to_eigen(vx::count(*marks)),
                                             d.built.vertices() - d.component_count);
                     }};
  });
  add_way("forest", "ours_sorted", [](data d) { return our_forest(d, d.plain, sorted); });
  if (is_canonical) {
    add_way("forest", "ours_canonical", [](data d) { return our_forest(d, d.built, by_position); });
  }
  if (with_peers) add_boost_forest(which);
  add_way("components", "ours", [](data d) { return our_components(d, d.plain); });
  if (is_canonical) {
    add_way("components", "ours_canonical", [](data d) { return our_components(d, d.built); });
  }
  if (!with_peers) return;
  add_way("components", "boost_incremental",
          [](data d) { return trial{[&d] { benchmark::DoNotOptimize(d.boost_components()); }}; });
}

/// The road-like graph in one of the formats.
std::string road_text(vx::io::graph_format format) {
  using enum vx::io::graph_format;
  const edge_triples edges = road_edges();
  const std::size_t size = edges.source.size();
  std::vector<std::string> lines(format == metis ? edges.vertices : 0);
  std::string text = format == matrix_market
                         ? concat("%%MatrixMarket matrix coordinate integer general\n",
                                  edges.vertices, ' ', edges.vertices, ' ', size, '\n')
                     : format == dimacs ? concat("p sp ", edges.vertices, ' ', size, '\n')
                     : format == metis  ? concat(edges.vertices, ' ', size, " 1\n")
                                        : "";
  for (std::size_t edge = 0; edge < size; ++edge) {
    const int u = edges.source[edge], v = edges.destination[edge], weight = edges.weights[edge];
    if (format == metis) {
      lines[static_cast<std::size_t>(u)] += concat(v + 1, ' ', weight, ' ');
      lines[static_cast<std::size_t>(v)] += concat(u + 1, ' ', weight, ' ');
    } else {
      text += concat(format == dimacs ? "a " : "", u + 1, ' ', v + 1, ' ', weight, '\n');
    }
  }
  for (const std::string& line : lines) text.append(line).push_back('\n');
  return text;
}

trial reading(const std::string& extension) {
  namespace fs = std::filesystem;
  const std::shared_ptr<fs::path> path(
      new fs::path(fs::temp_directory_path() /
                   concat("vx-bench-", std::random_device()(), extension)),
      [](const fs::path* made) {
        std::error_code ignored;
        fs::remove(*made, ignored);
        delete made;
      });
  vx::io::write_file(*path, road_text(vx::io::format_of(*path)));
  return {[path] { benchmark::DoNotOptimize(vx::io::read_graph(*path)); }, fs::file_size(*path)};
}

void add_graphs(const machine& target) {
  for (const char* extension : {"mtx", "gr", "graph", "txt"}) {
    add("read_graph/road", extension, [=] { return reading(concat('.', extension)); });
  }
  for (std::size_t which = 0; which < inputs.size(); ++which) add_graph(which, target.is_cpu);
  add("consensus/100000x30", "ours", [] {
    return trial{[labellings = ensemble(), labels = std::make_shared<viennacl::vector<int>>()] {
      *labels = graphs::consensus(labellings);
    }};
  });
  add("consensus/100000x30", "co_association_only",
      [] { return trial{[labellings = ensemble()] { graphs::co_association(labellings); }}; });
  add("graph_from_edges/random", "ours", [] {
    const edge_triples edges = random_edges();
    const auto upload = [](const std::vector<int>& values) {
      return vx::lazy(vx::to_device(Eigen::VectorXi::Map(values.data(), std::ssize(values))));
    };
    return trial{[vertices = edges.vertices, u = upload(edges.source),
                  v = upload(edges.destination),
                  weights = upload(edges.weights)] { graph::from_edges(vertices, u, v, weights); }};
  });
}

const section graphs_section(90, add_graphs);

}  // namespace graph_work
}  // namespace
}  // namespace bench
