#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// Reading graphs into host memory; docs/graph.md has the formats.
namespace viennacl::ext::io {

enum class graph_format { matrix_market, dimacs, metis, edge_list };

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
};

struct graph_reading {
  std::optional<graph_format> format{};  ///< by default, from the file's name
  /// Accepts a header with more than 2^24 vertices beyond those that its entries could touch.
  bool allows_hypersparse = false;
};

/// Throws a file_error if the name does not tell.
graph_format format_of(const std::filesystem::path& path);

// These throw a file_error that names the line and the cause.

graph_file read_graph(const std::filesystem::path& path, const graph_reading& options = {});
graph_file parse_graph(std::string_view text, const std::string& name,
                       const graph_reading& options = {});

}  // namespace viennacl::ext::io
