// Every stage against Elephant and mpmath, from the files in $VIENNACL_EXT_REFERENCE/asset.

#include <cstdlib>
#include <filesystem>
#include <map>
#include <numeric>
#include <sstream>

#include "support/asset.hpp"
#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/number_lines.hpp"
#include "viennacl_ext/io/spike_trains.hpp"

namespace {

std::filesystem::path asset_folder() {
  return std::filesystem::path(std::getenv("VIENNACL_EXT_REFERENCE")) / "asset";
}

asset::rate_rows lines_of(const std::filesystem::path& path) {
  return vx::io::parse_number_lines(vx::io::read_file(path), path);
}

struct reference_case {
  explicit reference_case(const char* name) : folder(asset_folder() / name) {
    std::istringstream lines(vx::io::read_file(folder / "params.txt"));
    for (std::string key, value; std::getline(lines, key, '=') && std::getline(lines, value);) {
      numbers[key] = std::strtod(value.c_str(), nullptr);
      if (value == "given") chosen.rates_i = lines_of(folder / "rates_i.txt");
    }
    const auto count = [&](const char* key) { return static_cast<std::size_t>(numbers.at(key)); };
    chosen.recording = {numbers.at("t_start"), numbers.at("t_stop")};
    chosen.window_i = {numbers.at("t_start_i"), numbers.at("t_stop_i")};
    chosen.window_j = {numbers.at("t_start_j"), numbers.at("t_stop_j")};
    chosen.bin_size = numbers.at("bin_size");
    chosen.kernel_width = numbers["kernel_width"];
    chosen.filter = {count("filter_length"), count("filter_width"), count("n_largest"),
                     numbers.at("min_p_value")};
    chosen.levels = asset::thresholds(numbers.at("threshold_pmat"), numbers.at("threshold_jmat"));
    chosen.clustering = {numbers.at("max_distance"), count("min_neighbors"), numbers.at("stretch")};
    chosen.alpha = 1;
  }

  bool has(const std::string& name) const { return exists(folder / (name + ".txt")); }
  Eigen::MatrixXd operator[](const std::string& name) const {
    const auto rows = lines_of(folder / (name + ".txt"));
    Eigen::MatrixXd matrix(rows.size(), rows[0].size());
    for (Eigen::Index row = 0; const auto& entries : rows)
      matrix.row(row++) = Eigen::RowVectorXd::Map(entries.data(), matrix.cols());
    return matrix;
  }

  std::filesystem::path folder;
  std::map<std::string, double> numbers;
  asset::options chosen;
  asset::spike_trains trains = lines_of(folder / "spikes.txt");
};

void check_binning(const reference_case& expected) {
  const asset::options& chosen = expected.chosen;
  const auto check_window = [&](const asset::window& span, const std::string& side) {
    const asset::bin_grid grid(span, chosen.bin_size);
    asset::binned_trains binned(expected.trains, grid);
    if (!expected.has("binned_" + side)) return binned;
    CHECK(distance(vx::to_eigen(binned.counts()), expected["binned_" + side]) == 0);
    if (!chosen.rates_i.empty()) return binned;
    CHECK(relative_error(
              vx::to_eigen(asset::estimated_rates(binned.mask(), grid, chosen.kernel_width)),
              expected["rates_" + side]) < 1e-13);
    return binned;
  };
  const asset::binned_trains first = check_window(*chosen.window_i, "i");
  const asset::binned_trains second = check_window(*chosen.window_j, "j");
  CHECK(distance(vx::to_eigen(asset::intersection(first.counts(), second.counts())),
                 expected["imat_counts"]) == 0);
  if (!expected.has("imat_min")) return;
  using enum asset::normalisation;
  const auto X = first.mask();
  const auto Y = second.mask();
  CHECK(relative_error(vx::to_eigen(asset::normalised_intersection<min>(X, Y)),
                       expected["imat_min"]) < 2e-7);
  CHECK(relative_error(vx::to_eigen(asset::normalised_intersection<geometric_mean>(X, Y)),
                       expected["imat_geomean"]) < 2e-7);
  CHECK(relative_error(vx::to_eigen(asset::normalised_intersection<set_union>(X, Y)),
                       expected["imat_union"]) < 2e-7);
}

void check_neighbours(const reference_case& expected, const asset::result& found) {
  const auto Q = vx::to_device(found.entry_tails);
  const Eigen::MatrixXd listed = expected["neighbors"];
  for (Eigen::Index rank = 0; rank < listed.cols() - 2; ++rank) {
    Eigen::MatrixXd wanted =
        Eigen::MatrixXd::Ones(found.entry_tails.rows(), found.entry_tails.cols());
    for (const auto& line : listed.rowwise())
      wanted(std::lround(line[0]), std::lround(line[1])) = 1 - line[listed.cols() - 1 - rank];
    CHECK(
        distance(vx::to_eigen(asset::neighbour(Q, expected.chosen.filter,
                                               static_cast<std::size_t>(rank), {found.symmetric})),
                 wanted) < 6e-8);
  }
}

}  // namespace

TEST_CASE("ASSET's stages match the reference cases", "[.reference]") {
  reference_case expected(GENERATE("synfire_symmetric", "two_windows", "edges_given_rates"));
  INFO(expected.folder);
  check_binning(expected);
  const asset::result found = asset::analyse(expected.trains, expected.chosen);
  CHECK(distance(found.intersection, expected["imat"]) == 0);
  CHECK(distance(1 - found.entry_tails.array(), expected["pmat"]) < 1e-14);
  CHECK(relative_error(found.entry_tails, expected["ptail_exact"]) < 1e-12);
  check_neighbours(expected, found);
  CHECK(distance(1 - found.joint_tails.array(), expected["jmat"]) < 5e-6);
  CHECK(relative_error(found.joint_tails, expected["jtail_exact"]) < 1e-11);
  CHECK(distance(found.mask(), expected["mask"]) == 0);
  CHECK(distance(found.cluster_matrix(), expected["cmat"]) == 0);
  std::vector<std::int64_t> ids(expected.trains.size());
  std::iota(ids.begin(), ids.end(), 0);
  CHECK(vx::io::sequence_lines(found.sequences, ids) ==
        vx::io::read_file(expected.folder / "sse.txt"));

  if (expected.has("ptail_poisson_binomial_exact")) {
    expected.chosen.law = asset::entry_law::poisson_binomial;
    CHECK(relative_error(asset::analyse(expected.trains, expected.chosen).entry_tails,
                         expected["ptail_poisson_binomial_exact"]) < 1e-12);
  }
  if (expected.has("surrogates")) {
    const asset::spike_trains lines = lines_of(expected.folder / "surrogates.txt");
    for (auto first = lines.begin(); first != lines.end(); first += std::ssize(ids)) {
      expected.chosen.monte_carlo.given.emplace_back(first, first + std::ssize(ids));
    }
    expected.chosen.law = asset::entry_law::monte_carlo;
    expected.chosen.monte_carlo.plain_share = true;
    CHECK(distance(1 - asset::analyse(expected.trains, expected.chosen).entry_tails.array(),
                   expected["pmat_montecarlo"]) < 1e-15);
  }
}

TEST_CASE("joint tails match the reference values", "[.reference]") {
  std::map<std::pair<std::size_t, Eigen::Index>, std::vector<double>> by_size;
  for (const std::vector<double>& line : lines_of(asset_folder() / "joint_survival.txt")) {
    std::vector<double>& values = by_size[{std::lround(line[0]), std::lround(line[1])}];
    values.insert(values.end(), line.begin() + 2, line.end());
  }
  for (const auto& [size, values] : by_size) {
    const auto [n, d] = size;
    INFO("n " << n << ", d " << d);
    const Eigen::MatrixXd lines =
        Eigen::MatrixXd::Map(values.data(), d + 1, std::ssize(values) / (d + 1)).transpose();
    const Eigen::MatrixXd tails = 1 - lines.leftCols(d).array();
    CHECK(relative_error(vx::to_eigen(asset::row_joint_tail(vx::to_device(tails), n)),
                         lines.col(d)) < 1e-11);
    if (d != 10) continue;  // The largest of these that float takes.
    CHECK(relative_error(vx::to_eigen(asset::row_joint_tail(vx::to_device(tails.cast<float>()), n)),
                         lines.col(d), 1e-30) < 1e-4);
  }
}
