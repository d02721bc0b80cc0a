#pragma once

#include <span>

#include "viennacl_ext/io/graph_file.hpp"
#include "viennacl_ext/io/graph_scanner.hpp"

/// The parser of each graph format, and what they share.
namespace viennacl::ext::io {

graph_file parse_matrix_market(std::string_view text, const std::string& name,
                               const graph_reading& options);
graph_file parse_dimacs(std::string_view text, const std::string& name,
                        const graph_reading& options);
graph_file parse_metis(std::string_view text, const std::string& name);
graph_file parse_edge_list(std::string_view text, const std::string& name);

/// Gives the graph its ids, its number of vertices and its edges, from two ids for each edge.
void number_vertices(std::span<const std::int64_t> ends, graph_file& graph);

/// Collects weights as integers until one is not.
class weight_list {
 public:
  explicit weight_list(std::size_t expected, bool as_reals = false);

  void add_one() { integers_.push_back(1); }
  /// Takes the scanner's next field. A loop is no edge, so it alone may weigh NaN.
  void read(graph_scanner& lines, bool is_loop);
  bool are_reals() const { return are_reals_; }
  decltype(graph_file::weights) take();

 private:
  std::vector<std::int64_t> integers_;
  std::vector<double> reals_;
  bool are_reals_, began_as_integers_ = !are_reals_;
};

/// An empty graph with room for what a header announces. Fails if the rest of the file is too
/// short for that, at `least_bytes` an entry.
graph_file announced_graph(const graph_scanner& lines, std::size_t vertices, std::size_t entries,
                           std::size_t least_bytes, bool allows_hypersparse);

/// Reads two vertices, counted from 1, and gives whether they are the same.
bool read_ends(graph_scanner& lines, std::size_t announced, graph_file& graph);
/// For the end of the file.
void require_all_entries(const graph_scanner& lines, std::size_t announced,
                         const graph_file& graph);

}  // namespace viennacl::ext::io
