#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "viennacl_ext/bridge/array.hpp"

/// A graph's arrays on the device, whatever the type of its weights.
namespace viennacl::ext::graphs {

/// The most vertices, and the most entries, that a graph can have.
inline constexpr std::size_t largest_size = std::numeric_limits<std::int32_t>::max() - 1;

/// What is known of the stored entries.
enum class entry_order {
  any,
  ascending,  ///< strictly, within each row
  canonical,  ///< and without loops, and each with a mirror image of the same weight
};

/// Valid CSR with 32-bit indices, and the row of each entry. The arrays are never written again.
struct adjacency {
  std::size_t vertices() const { return first_edge.view.shape.entries() - 1; }
  std::size_t entries() const { return destination.view.shape.entries(); }
  bridge::context_pointer context() const { return first_edge.context; }

  bridge::array first_edge, source, destination, weight;
  entry_order order = entry_order::any;
};

/// Entries as the kernels take them. Nothing here is owned.
struct entry_arrays {
  std::size_t vertices = 0, entries = 0;
  bridge::context_pointer context = nullptr;
  cl_mem source = nullptr, destination = nullptr;
  codegen::array_view weight{};
  cl_mem kept = nullptr;        ///< a mask; null keeps all
  cl_mem first_edge = nullptr;  ///< null unless the entries lie in rows
  bool mirrored = false;        ///< every kept entry has a kept mirror image of the same weight
};

entry_arrays entries_in(const adjacency& graph);

/// Throws a shape_error if there are more than `largest_size` of `things`.
void require_fits(std::size_t count, std::string_view things);
/// Throws a shape_error unless the matrix is square, and gives its side.
std::size_t side_of(const codegen::shape& matrix);
/// Throws a shape_error that names the first of `indices` that is not below `limit`.
void require_indices(const bridge::array& indices, std::string_view name, std::size_t limit,
                     std::string_view things);

// These take over whole arrays, with indices as i32, and check them. They wait for the device.

adjacency from_offsets(bridge::array first_edge, bridge::array destination, bridge::array weight);
adjacency from_degrees(const bridge::domain& vertices, const bridge::array& first_edge,
                       const bridge::array& out_degree, bridge::array destination,
                       bridge::array weight);
adjacency from_triples(const bridge::domain& vertices, const bridge::array& source,
                       const bridge::array& destination, const bridge::array& weight);

/// Both directions of each edge, in ascending rows, with the smallest weight of its repeats.
adjacency canonical_form(const entry_arrays& entries);

}  // namespace viennacl::ext::graphs
