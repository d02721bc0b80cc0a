#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "viennacl_ext/io/table_options.hpp"

/// Reading graphs into host memory; docs/files.md has the formats.
namespace viennacl::ext::io {

enum class graph_format {
  matrix_market,
  dimacs,
  metis,
  edge_list,
  named_edge_list,  ///< whose vertices are text, even where they look like numbers
};

/// A file's entries in its own order, with repeats, loops and zeros. Vertices count from 0.
struct graph_file {
  /// What the file calls a vertex.
  std::string id_of(std::size_t vertex) const;
  /// Turns similarities into dissimilarities: each weight becomes `greatest` minus itself.
  void subtract_weights_from(long double greatest);

  std::size_t vertices = 0;
  std::vector<std::int32_t> source{}, destination{};
  /// Integers if all are written so. They are 1 if the file has none.
  std::variant<std::vector<std::int64_t>, std::vector<double>> weights{};
  /// An edge list's ids, ascending. The other formats count from 1, and leave this empty.
  std::vector<std::int64_t> ids{};
  /// If an id is 2^63 or more, all are to be read as std::uint64_t.
  bool ids_are_unsigned = false;
  /// In place of the ids if the vertices have names, ascending by their bytes.
  std::vector<std::string> names{};
  std::vector<column_use> columns{};  ///< of an edge list
};

/// What a zero off the diagonal of a dense matrix stands for.
enum class dense_zero { edge, no_edge };

struct graph_reading {
  std::optional<graph_format> format{};  ///< by default, from the file's banner or name
  /// Accepts a header with more than 2^24 vertices beyond those that its entries could touch.
  bool allows_hypersparse = false;
  table_options table{};              ///< for an edge list
  std::optional<dense_zero> zeros{};  ///< by default, such a zero is refused
};

/// Throws a file_error if the name does not tell.
graph_format format_of(const std::filesystem::path& path);

// These throw a file_error that names the line and the cause.

graph_file read_graph(const std::filesystem::path& path, const graph_reading& options = {});
graph_file parse_graph(std::string_view bytes, const std::string& name,
                       const graph_reading& options = {});

}  // namespace viennacl::ext::io
