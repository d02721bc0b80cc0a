#pragma once

#include <string>
#include <variant>

#include "viennacl_ext/graph/graph.hpp"
#include "viennacl_ext/io/ensemble_file.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/graph_file.hpp"
#include "viennacl_ext/io/graph_triangle.hpp"
#include "viennacl_ext/io/graph_writer.hpp"

/// Between graph files and graphs on a device.
namespace viennacl::ext::io {

/// Puts a file's graph on the current device in canonical form, and calls `use` with it. Its
/// weights are std::int64_t or double, as the file's are.
template <class Function>
auto with_graph(const graph_file& file, Function use) {
  const auto upload = [&]<class Weight>(const std::vector<Weight>& weights) {
    return use(
        graphs::graph<Weight>::from_edges(file.vertices, file.source, file.destination, weights));
  };
  return std::visit(upload, file.weights);
}

/// Likewise with each edge stored once, which on a CPU is far quicker than the canonical form.
template <class Function>
auto with_graph(const upper_triangle& edges, Function use) {
  const auto upload = [&]<class Weight>(const std::vector<Weight>& weights) {
    return use(graphs::graph<Weight>::from_csr(edges.first_edge, edges.destination, weights));
  };
  return std::visit(upload, edges.weights);
}

/// An ensemble as a matrix on the current device.
inline auto labellings_in(const ensemble_file& file) {
  return expr::array_leaf<codegen::element_type::i64, codegen::matrix_dimensions>(
      bridge::upload_new(file.labels.data(),
                         {codegen::shape::matrix(file.labellings, file.points)}));
}

/// Replaces the file in one step.
template <class Weight>
void write_matrix_market(const std::filesystem::path& path, const graphs::graph<Weight>& graph) {
  output_files file;
  file.add(path, matrix_market_file(graph.stored()));
  file.commit();
}

}  // namespace viennacl::ext::io
