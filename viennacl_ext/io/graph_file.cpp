#include "viennacl_ext/io/graph_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/graph_formats.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::io {

using runtime::concat;

std::string graph_file::id_of(std::size_t vertex) const {
  if (ids.empty()) return concat(vertex + 1);
  return ids_are_unsigned ? concat(static_cast<std::uint64_t>(ids[vertex])) : concat(ids[vertex]);
}

void graph_file::subtract_weights_from(long double greatest) {
  if (!std::isfinite(greatest)) throw argument_error("the greatest similarity must be finite");
  auto* integers = std::get_if<std::vector<std::int64_t>>(&weights);
  if (integers && greatest == std::floor(greatest)) {
    const auto fits = [&](std::int64_t weight) { return std::abs(greatest - weight) < 0x1p63L; };
    if (!std::ranges::all_of(*integers, fits)) {
      throw argument_error("a similarity is too far from the greatest for 64 bits");
    }
    for (std::int64_t& weight : *integers) weight = static_cast<std::int64_t>(greatest - weight);
    return;
  }
  if (integers) weights = std::vector<double>(integers->begin(), integers->end());
  for (double& weight : std::get<std::vector<double>>(weights)) {
    weight = static_cast<double>(greatest) - weight;
  }
}

graph_format format_of(const std::filesystem::path& path) {
  using enum graph_format;
  static const std::map<std::string, graph_format> by_extension{
      {".mtx", matrix_market}, {".mm", matrix_market},   {".gr", dimacs},
      {".dimacs", dimacs},     {".graph", metis},        {".mgraph", metis},
      {".metis", metis},       {".txt", edge_list},      {".csv", edge_list},
      {".tsv", edge_list},     {".el", edge_list},       {".wel", edge_list},
      {".edges", edge_list},   {".edgelist", edge_list}, {".snap", edge_list},
      {".konect", edge_list}};
  const auto found = by_extension.find(runtime::lower_case(path.extension().string()));
  if (found != by_extension.end()) return found->second;
  if (path.extension() == ".gz")
    throw file_error(path.string() + " is compressed; gunzip it first");
  if (path.stem() == "out") return edge_list;  // KONECT's names.
  throw file_error(concat("cannot tell the format of ", path.string(),
                          " from its name; give the format, or end the name in .mtx, .gr, .graph "
                          "or, for an edge list, .txt"));
}

graph_file read_graph(const std::filesystem::path& path, const graph_reading& options) {
  return parse_graph(read_file(path, largest_graph_file), path.string(), options);
}

graph_file parse_graph(std::string_view text, const std::string& name,
                       const graph_reading& options) {
  switch (options.format ? *options.format : format_of(name)) {
    case graph_format::matrix_market: return parse_matrix_market(text, name, options);
    case graph_format::dimacs: return parse_dimacs(text, name, options);
    case graph_format::metis: return parse_metis(text, name);
    default: return parse_edge_list(text, name);
  }
}

}  // namespace viennacl::ext::io
