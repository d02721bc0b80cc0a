#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "viennacl_ext/graph/adjacency.hpp"

/// The small transfers between the graph kernels. All wait for the device.
namespace viennacl::ext::graphs {

static_assert(std::numeric_limits<long double>::digits >= 64,
              "viennacl_ext: the graph routines need a long double that holds 64-bit integers.");

/// A run of a vector of 32- or 64-bit numbers, which long double holds exactly.
std::vector<long double> read_numbers(bridge::context_pointer context,
                                      const codegen::array_view& numbers, std::size_t first,
                                      std::size_t count);
long double read_number(const bridge::array& numbers, std::size_t at);
std::vector<std::int32_t> read_indices(const bridge::array& indices, std::size_t count);
/// The place that a kernel has passed to report(), given a word that was zero before.
std::optional<std::size_t> reported_place(const bridge::array& word);

/// Throws an argument_error that names the entry and its ends.
[[noreturn]] void throw_nan(std::string_view operation, const entry_arrays& entries,
                            std::size_t entry);

}  // namespace viennacl::ext::graphs
