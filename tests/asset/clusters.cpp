#include "viennacl_ext/asset/clusters.hpp"

#include "support/testing.hpp"

namespace {

using vx::asset::clustering;
using vx::asset::entry;

/// DBSCAN from all pairwise distances.
std::vector<int> labels_from_all_pairs(const std::vector<entry>& kept, const clustering& rule) {
  std::vector<std::vector<std::size_t>> near(kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    for (std::size_t j = 0; j < kept.size(); ++j) {
      const double a = 1.0 * kept[j].row - kept[i].row;
      const double b = 1.0 * kept[j].column - kept[i].column;
      if (std::sqrt(a * a + b * b) + (rule.stretch - 1) * std::abs(a - b) / std::sqrt(2) <=
          rule.max_distance)
        near[i].push_back(j);
    }
  }
  std::vector<int> labels(kept.size(), -1);
  int clusters = 0;
  for (std::size_t first = 0; first < kept.size(); ++first) {
    if (labels[first] != -1 || near[first].size() < rule.min_neighbors) continue;
    labels[first] = ++clusters;
    for (std::vector pending{first}; !pending.empty();) {
      const std::size_t at = pending.back();
      pending.pop_back();
      for (const std::size_t other : near[at]) {
        if (labels[other] != -1) continue;
        labels[other] = clusters;
        if (near[other].size() >= rule.min_neighbors) pending.push_back(other);
      }
    }
  }
  return labels;
}

}  // namespace

TEST_CASE("the local search gives DBSCAN's labels", "[asset]") {
  std::mt19937 random(5);
  for (int trial = 0; trial < 300; ++trial) {
    const auto one_in = 2 + random() % 25;
    std::vector<entry> kept;
    for (std::uint32_t at = 0; at < 23 * 31; ++at) {
      if (random() % one_in == 0) kept.push_back({at / 31, at % 31});
    }
    const clustering rule{trial == 0 ? 1e300 : 0.5 * static_cast<double>(1 + random() % 20),
                          1 + random() % 7, 1 + 0.25 * static_cast<double>(random() % 12)};
    INFO("trial " << trial);
    REQUIRE(cluster_labels(kept, rule) == labels_from_all_pairs(kept, rule));
  }
}

TEST_CASE("clustering takes no entries, but refuses disorder and bad rules", "[asset]") {
  CHECK(vx::asset::cluster_labels({}, {2, 2, 1}).empty());
  const std::vector<entry> disordered{{1, 2}, {1, 1}};
  CHECK_THROWS_AS(vx::asset::cluster_labels(disordered, {2, 2, 1}), vx::argument_error);
  CHECK_THROWS_AS(vx::asset::cluster_labels({}, {2, 2, 0.5}), vx::argument_error);
}
