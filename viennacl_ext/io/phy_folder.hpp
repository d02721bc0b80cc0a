#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "viennacl_ext/io/spike_trains.hpp"

/// The sorted spikes that Kilosort writes and Phy curates. Failures are file_errors.
namespace viennacl::ext::io {

struct phy_recording {
  recorded_trains units{};  ///< the clusters that are not marked as noise
  double sampling_rate = 0;
  std::size_t noise_clusters = 0;              ///< of those that have spikes
  std::vector<std::filesystem::path> files{};  ///< that were read
};

/// The folder that a path stands for: itself, or that of its params.py or spike_times.npy.
std::optional<std::filesystem::path> phy_folder_of(const std::filesystem::path& path);

/// Without a sampling rate, that of params.py applies.
phy_recording read_phy_folder(const std::filesystem::path& folder,
                              std::optional<double> sampling_rate = {});

/// The number that a params.py assigns to sample_rate. The script is never run, so one that would
/// compute the rate is refused. `name` is for messages.
double parse_phy_sampling_rate(std::string_view script, std::string_view name);

/// The clusters whose group is "noise" in a table such as cluster_group.tsv.
std::set<std::int64_t> parse_phy_noise(std::string_view bytes, std::string_view name);

}  // namespace viennacl::ext::io
