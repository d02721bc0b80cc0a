#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "viennacl_ext/io/ensemble_file.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/graph_triangle.hpp"
#include "viennacl_ext/io/labelled_table.hpp"
#include "viennacl_ext/io/named_matrices.hpp"
#include "viennacl_ext/io/npy.hpp"
#include "viennacl_ext/io/phy_folder.hpp"
#include "viennacl_ext/io/runs_table.hpp"
#include "viennacl_ext/io/spike_trains.hpp"
#include "viennacl_ext/io/spikes.hpp"
#include "viennacl_ext/runtime/text.hpp"

/// What must hold of every file reader on any text. The fuzzer and the tests share it.
namespace readers {

namespace io = viennacl::ext::io;
using viennacl::ext::runtime::concat;

inline void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

std::string listed(const auto& values) {
  std::string text;
  for (const auto& value : values) text += concat(value, ' ');
  return text + '\n';
}

inline std::string finite(const std::vector<double>& values, std::size_t count) {
  require(values.size() == count, "the values do not fill the shape");
  require(std::ranges::all_of(values, [](double x) { return std::isfinite(x); }), "not finite");
  return listed(values);
}

// Each of these reads a text, checks the result and spells it out.

template <bool SkipsIncomplete>
std::string labelled_table(std::string_view text) {
  const auto [data, names, lines, incomplete_rows, columns] =
      io::parse_labelled_table(text, "", {.skips_incomplete = SkipsIncomplete});
  require(data.features > 0 && lines.size() == data.labels.size(), "no features, or no lines");
  require(std::ranges::max(data.labels) + 1 == names.size(), "a class has no name");
  return finite(data.values, data.labels.size() * data.features) + listed(data.labels) +
         listed(names) + listed(lines);
}

inline std::string runs(std::string_view text) {
  const auto [points, values, incomplete_rows, names, columns] = io::parse_finished_runs(text, "");
  require(names.empty() || names.size() == points.columns + 1, "a column has no name");
  return concat(points.columns, finite(points.entries, points.rows * points.columns),
                finite(values.entries, points.rows), listed(names), incomplete_rows);
}

inline std::string pending_runs(std::string_view text) {
  static const io::finished_runs finished = io::parse_finished_runs("x,y,value\n1,2,3\n", "");
  const auto [points, columns] = io::parse_pending_runs(text, "", finished);
  return finite(points.entries, 2 * points.rows);
}

inline std::string matrices(std::string_view text) {
  const io::named_matrices file(text, "");
  return finite(file["a"].entries, file["a"].rows * file["a"].columns);
}

inline std::string neurons(std::string_view text) {
  std::string all;
  for (const auto [v0, drive, tau_ms] : io::parse_neurons(text, "").neurons) {
    require(tau_ms > 0, "tau is not positive");
    all += finite({v0, drive, tau_ms}, 3);
  }
  return all;
}

template <io::train_format Format>
std::string trains(std::string_view text) {
  const auto [times, ids, columns] = io::parse_trains(text, "", {.format = Format});
  require(times.size() == ids.size() && std::ranges::is_sorted(ids), "the ids do not fit");
  std::string all = listed(ids);
  for (const std::vector<double>& train : times) all += finite(train, train.size());
  return all;
}

inline std::string phy_parameters(std::string_view text) {
  const double rate = io::parse_phy_sampling_rate(text, "");
  require(rate > 0, "the rate is not positive");
  return finite({rate}, 1);
}

inline std::string phy_groups(std::string_view text) {
  return listed(io::parse_phy_noise(text, ""));
}

template <io::graph_format Format>
std::string graph(std::string_view text) {
  io::graph_file file = io::parse_graph(
      text, "a.txt",
      {.format = Format == io::graph_format::edge_list ? std::nullopt : std::optional(Format),
       .zeros = io::dense_zero::no_edge});
  const auto entries_with = [&](const auto& weights) {
    require(weights.size() == file.source.size() && weights.size() == file.destination.size(),
            "the arrays differ in size");
    for (std::size_t n = 0; n < weights.size(); ++n) {
      const auto [low, high] = std::minmax(file.source[n], file.destination[n]);
      require(low >= 0 && std::cmp_less(high, file.vertices), "a vertex is out of range");
      require(low == high || !std::isnan(weights[n]), "an edge weighs NaN");
    }
    return listed(file.source) + listed(file.destination) + listed(weights);
  };
  const std::string all = concat(file.vertices, listed(file.ids), listed(file.names),
                                 std::visit(entries_with, file.weights));
  constexpr std::size_t most_vertices = 1 << 12;  // A header may announce millions.
  return file.vertices > most_vertices ? all : all + listed(io::upper_triangle(file).destination);
}

inline std::string ensemble(std::string_view text) {
  const auto [labellings, points, labels, columns] = io::parse_ensemble(text, "");
  require(labels.size() == labellings * points, "the labels do not fill the shape");
  return concat(points, ' ', listed(labels));
}

using reader = std::string (*)(std::string_view);

inline const std::map<std::string, reader>& by_name() {
  static const std::map<std::string, reader> all{
      {"labelled_table", labelled_table<false>},
      {"incomplete_table", labelled_table<true>},
      {"npy_table", labelled_table<true>},
      {"runs", runs},
      {"pending_runs", pending_runs},
      {"matrices", matrices},
      {"neurons", neurons},
      {"train_lines", trains<io::train_format::detect>},
      {"npy_trains", trains<io::train_format::detect>},
      {"train_columns", trains<io::train_format::columns>},
      {"phy_parameters", phy_parameters},
      {"phy_groups", phy_groups},
      {"matrix_market", graph<io::graph_format::matrix_market>},
      {"dimacs", graph<io::graph_format::dimacs>},
      {"metis", graph<io::graph_format::metis>},
      {"edge_list", graph<io::graph_format::edge_list>},
      {"named_edges", graph<io::graph_format::edge_list>},
      {"npy_edges", graph<io::graph_format::edge_list>},
      {"dense_matrix", graph<io::graph_format::matrix_market>},
      {"ensemble", ensemble}};
  return all;
}

/// Nothing if the text is refused.
inline std::optional<std::string> outcome(reader read, std::string_view text) {
  try {
    return read(text);
  } catch (const viennacl::ext::file_error&) {
    return std::nullopt;
  }
}

/// Throws unless the text is refused with a file_error or gives a sound result, and likewise the
/// same one as other systems would save it. Returns whether it was read.
inline bool check(reader read, const std::string& text) {
  const std::optional<std::string> plain = outcome(read, text);
  if (io::is_npy(text)) return plain.has_value();
  if (!text.starts_with("\xEF\xBB\xBF")) {
    require(outcome(read, "\xEF\xBB\xBF" + text) == plain, "a byte order mark changes the result");
  }
  // Within quotes, a line ending is part of a cell.
  if (text.find_first_of("\r\"") == std::string::npos) {
    for (const std::string_view ending : {"\r\n", "\r"}) {
      std::string saved;
      for (const char& letter : text)
        saved += letter == '\n' ? ending : std::string_view(&letter, 1);
      require(outcome(read, saved) == plain, "the line endings change the result");
      const std::size_t first = saved.find('\r');
      if (first == std::string::npos) break;
      saved.replace(first, ending.size(), "\n");
      require(outcome(read, saved) == plain, "mixed line endings change the result");
    }
  }
  return plain.has_value();
}

}  // namespace readers
