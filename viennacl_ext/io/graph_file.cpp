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
  if (!names.empty()) return names[vertex];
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
      {".konect", edge_list},  {".npy", edge_list},      {".col", dimacs},
      {".clq", dimacs}};
  const std::string extension = runtime::lower_case(path.extension().string());
  const auto found = by_extension.find(extension);
  if (found != by_extension.end()) return found->second;
  if (extension == ".gz") return format_of(path.parent_path() / path.stem());
  if (path.stem() == "out") return edge_list;  // KONECT's names.
  throw file_error(
      concat("cannot tell the format of ", path.string(),
             " from its name; give it with --format, or end the name in .mtx, .gr, .graph "
             "or, for an edge list, .txt"));
}

graph_file read_graph(const std::filesystem::path& path, const graph_reading& options) {
  return parse_graph(input_file(path, largest_graph_file).bytes(), path.string(), options);
}

graph_file parse_graph(std::string_view bytes, const std::string& name,
                       const graph_reading& options) {
  using enum graph_format;
  const graph_format format = options.format                    ? *options.format
                              : has_matrix_market_banner(bytes) ? matrix_market
                              : is_npy(bytes)                   ? edge_list
                                                                : format_of(name);
  if (format == edge_list || format == named_edge_list)
    return parse_edge_list(bytes, name, options);
  if (!options.table.columns.empty() || options.table.header == header_row::present) {
    throw argument_error(name + " is not an edge list, so --columns and --header do not apply");
  }
  const std::string_view text = text_in(bytes, name);
  return format == matrix_market ? parse_matrix_market(text, name, options)
         : format == dimacs      ? parse_dimacs(text, name, options)
                                 : parse_metis(text, name);
}

}  // namespace viennacl::ext::io
