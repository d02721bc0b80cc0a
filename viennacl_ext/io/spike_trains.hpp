#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "viennacl_ext/asset/sequences.hpp"
#include "viennacl_ext/io/table_options.hpp"

/// The files of vx-asset; docs/files.md has the rules.
namespace viennacl::ext::io {

enum class train_format {
  detect,   ///< `columns` under their header, else `lines`; what looks like neither is refused
  lines,    ///< a neuron's spike times on each line
  columns,  ///< a neuron and a time on each line
};

struct train_file_options {
  train_format format = train_format::detect;
  double units_per_second = 1;
  /// If given, the neurons are 0 to `neurons` - 1, and those that the file lacks are silent.
  std::optional<std::size_t> neurons{};
  table_options table{};        ///< for `columns`, which choosing any implies
  bool counts_samples = false;  ///< the times are sample numbers, and the unit is the sampling rate
};

struct recorded_trains {
  asset::spike_trains trains;
  std::vector<std::int64_t> ids;  ///< what the file calls each neuron, ascending
  std::vector<column_use> columns{};
};

/// Throws a file_error that names the line and the cause; `name` is for that message.
recorded_trains parse_trains(std::string_view bytes, const std::string& name,
                             const train_file_options& options = {});

/// A line for each event: the cluster, the row, the column and the neurons' ids.
std::string sequence_lines(std::span<const asset::sequence> sequences,
                           std::span<const std::int64_t> ids);

}  // namespace viennacl::ext::io
