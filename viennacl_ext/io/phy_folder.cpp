#include "viennacl_ext/io/phy_folder.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <string>

#include "viennacl_ext/io/column_names.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/table.hpp"

namespace viennacl::ext::io {
namespace {

namespace fs = std::filesystem;
using runtime::concat;

constexpr std::string_view advice_on_rate = "; give the rate with --sampling-rate";

/// A folder's files, under the names that the versions of Kilosort and Phy give them.
class phy_files {
 public:
  using names = std::initializer_list<const char*>;

  explicit phy_files(fs::path folder) : folder_(std::move(folder)) {}

  std::optional<std::string> first_of(names choices) {
    for (const char* name : choices) {
      if (fs::exists(folder_ / name)) return used.emplace_back(folder_ / name).string();
    }
    return std::nullopt;
  }

  std::string required(names choices, std::string_view advice) {
    if (const std::optional<std::string> found = first_of(choices)) return *found;
    throw file_error(concat(folder_.string(), " has no ", *choices.begin(), advice));
  }

  std::vector<fs::path> used;

 private:
  fs::path folder_;
};

/// Sorters save a vector, or a matrix of one column.
std::vector<std::int64_t> one_for_each_spike(const std::string& path, const std::string& advice) {
  const input_file file(path);
  const npy_matrix array(file.bytes(), path);
  if (array.columns() != 1)
    throw file_error(concat(path, " has ", array.columns(), " columns, but must have one"));
  return std::move(
      read_columns(array, path, {{{cell_kind::whole, {0}, {}, advice}}}).groups[0].integers);
}

/// A line of Python without its comment, and without the blanks and underscores that do not change
/// a number's value or the names that matter here.
std::string bare_statement(std::string_view line) {
  std::string statement(line.substr(0, line.find('#')));
  std::erase_if(statement,
                [](char letter) { return letter == ' ' || letter == '\t' || letter == '_'; });
  return statement;
}

}  // namespace

std::optional<fs::path> phy_folder_of(const fs::path& path) {
  if (fs::is_directory(path)) return path;
  const auto is_beside = [&](const char* name) { return fs::exists(path.parent_path() / name); };
  if (path.filename() == "params.py" ||
      (path.filename() == "spike_times.npy" &&
       (is_beside("params.py") || is_beside("spike_clusters.npy")))) {
    return path.has_parent_path() ? path.parent_path() : ".";
  }
  return std::nullopt;
}

double parse_phy_sampling_rate(std::string_view script, std::string_view name) {
  constexpr std::string_view variable = "sample_rate";
  std::optional<double> rate;
  script = text_in(script, name);
  for (std::size_t number = 1; !script.empty(); ++number) {
    const std::string_view line = script.substr(0, script.find_first_of("\r\n"));
    script.remove_prefix(line.size());
    script.remove_prefix(script.starts_with("\r\n") ? 2 : script.empty() ? 0 : 1);

    const std::string_view code = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!code.starts_with(variable)) continue;
    const std::string rest = bare_statement(code.substr(variable.size()));
    if (!rest.empty() && std::isalnum(rest.front(), std::locale::classic()))
      continue;  // Another name.
    const std::optional<double> value = rest.starts_with('=')
                                            ? number_from<double>(std::string_view(rest).substr(1))
                                            : std::nullopt;
    if (!value || !(*value > 0 && std::isfinite(*value)) || rate.value_or(*value) != *value) {
      throw file_error(name, number,
                       concat("the file is not run, so sample_rate must be one positive number, "
                              "but there is ",
                              shown_cell(code), advice_on_rate));
    }
    rate = value;
  }
  if (!rate) throw file_error(concat(name, " has no sample_rate", advice_on_rate));
  return *rate;
}

std::set<std::int64_t> parse_phy_noise(std::string_view bytes, std::string_view name) {
  const auto names_id = [](std::string_view column) {
    return is_one_of(column, {"clusterid", "id"});
  };
  const table file(bytes, name, {}, {names_id});
  if (file.width() == 0) return {};
  const auto named = [&](std::string_view wanted) {
    return file.columns_named([&](std::string_view column) { return is_one_of(column, {wanted}); });
  };
  const column_list ids = file.columns_named(names_id);
  // Until Phy has saved the folder, the table holds Kilosort's own labels.
  const column_list groups = named("group").empty() ? named("kslabel") : named("group");
  if (ids.size() != 1 || groups.size() != 1)
    file.fail("a header must name one column cluster_id and one group");
  // A cluster that has no label yet is kept.
  const column_data rows = file.read(
      {.groups = {{cell_kind::whole, ids}, {cell_kind::word, groups}}, .skips_incomplete = true});
  const group_values& labels = rows.groups[1];
  std::set<std::int64_t> noise;
  for (std::size_t row = 0; row < rows.rows; ++row) {
    if (is_one_of(labels.words[labels.codes[row]], {"noise"}))
      noise.insert(rows.groups[0].integers[row]);
  }
  return noise;
}

phy_recording read_phy_folder(const fs::path& folder, std::optional<double> sampling_rate) {
  phy_files files(folder);
  const std::string times_file = files.required({"spike_times.npy"}, ", as a Phy folder would");
  // Until clusters are merged or split, they are the sorter's templates.
  const std::string clusters_file =
      files.required({"spike_clusters.npy", "spike_templates.npy"}, ", as a Phy folder would");
  if (!sampling_rate) {
    const std::string script = files.required({"params.py"}, advice_on_rate);
    sampling_rate = parse_phy_sampling_rate(read_file(script), script);
  }
  const auto labels_file =
      files.first_of({"cluster_group.tsv", "cluster_groups.csv", "cluster_info.tsv"});
  const std::set<std::int64_t> noise = labels_file
                                           ? parse_phy_noise(read_file(*labels_file), *labels_file)
                                           : std::set<std::int64_t>();

  const auto samples = one_for_each_spike(times_file, "Phy's times are sample numbers");
  const auto clusters = one_for_each_spike(clusters_file, "it holds each spike's cluster");
  if (samples.size() != clusters.size()) {
    throw file_error(concat(times_file, " has ", samples.size(), " spikes, but ", clusters_file,
                            " has ", clusters.size()));
  }
  std::map<std::int64_t, std::vector<double>> by_cluster;
  for (std::size_t spike = 0; spike < samples.size(); ++spike)
    by_cluster[clusters[spike]].push_back(static_cast<double>(samples[spike]) / *sampling_rate);

  phy_recording found{.sampling_rate = *sampling_rate, .files = std::move(files.used)};
  for (auto& [cluster, times] : by_cluster) {
    if (cluster < 0)
      throw file_error(
          concat(clusters_file, ": a cluster must be a whole number from 0, not ", cluster));
    if (noise.contains(cluster)) continue;
    found.units.ids.push_back(cluster);
    found.units.trains.push_back(std::move(times));
  }
  found.noise_clusters = by_cluster.size() - found.units.ids.size();
  if (found.units.ids.empty())
    throw file_error(
        concat(folder.string(), " has no spikes", samples.empty() ? "" : " but noise"));
  return found;
}

}  // namespace viennacl::ext::io
