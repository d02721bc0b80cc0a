// ASSET: the joint matrix beside a scalar recursion, a whole analysis, and clustering.

#include "viennacl_ext/asset.hpp"

#include <algorithm>
#include <random>
#include <vector>

#include "harness.hpp"

namespace bench {
namespace {

namespace asset = vx::asset;

/// The same recursion for one entry at a time, with its binomial coefficients in tables.
template <int Length, int Width, int D>
class scalar_joint_tail {
  static constexpr int n = Length * (2 * Width + 1) - Width * (Width + 1);
  using tails = std::array<double, D>;

 public:
  scalar_joint_tail() {
    const auto choose = [](int top, int k) {
      double product = 1;
      for (int factor = 1; factor <= k; ++factor) product = product * (top - k + factor) / factor;
      return product;
    };
    for (int m = 0; m <= n - D; ++m) series_[m] = choose(D - 1 + m, D - 1);
    for (int e = 0; e < D; ++e) {
      fewer_[e] = choose(n - D + e, e);
      for (int c = 0; c <= e; ++c) moves_[e][c] = choose(n - c, e - c);
    }
  }

  void operator()(const row_major_matrix<double>& Q, row_major_matrix<double>& F) const {
    F.setOnes(Q.rows(), Q.cols());
    for (Eigen::Index top = 0; top + Length <= Q.rows(); ++top) {
      for (Eigen::Index left = 0; left + Length <= Q.cols(); ++left) {
        F(top + Length / 2, left + Length / 2) = recursion(smallest(Q, top, left));
      }
    }
  }

 private:
  static tails smallest(const row_major_matrix<double>& Q, Eigen::Index top, Eigen::Index left) {
    tails q;
    q.fill(1);
    for (int y = 0; y < Length; ++y) {
      for (int x = std::max(y - Width, 0); x <= std::min(y + Width, Length - 1); ++x) {
        double tail = Q(top + y, left + x);
        if (tail >= q.back()) continue;
        for (double& kept : q) tail = std::max(std::exchange(kept, std::min(kept, tail)), tail);
      }
    }
    return q;
  }

  double recursion(const tails& q) const {
    double A[D] = {1};
    double F = 0;
    double level = 0;
    for (int j = 0; j < D; A[j++] = 0) {
      const double next = std::max(q[static_cast<std::size_t>(j)], 1e-5);
      if (next <= level) continue;
      const double r = (next - level) / (1 - level);
      const double s = (1 - next) / (1 - level);
      level = next;
      double powers[D + 1] = {1};
      for (int k = 1; k <= D; ++k) powers[k] = powers[k - 1] * r;
      double T = 0;
      for (int m = n - D; m >= 0; --m) T = T * s + series_[m];
      T *= powers[D];
      double rest = std::pow(s, n - D + 1);
      for (int c = 0; c < D; ++c) {
        if (c > 0) T += fewer_[D - c] * powers[D - c] * rest;
        F += A[c] * T;
      }
      for (int e = D - 1; e >= j; --e, rest *= s) {
        double sum = 0;
        for (int c = j; c <= e; ++c) sum += A[c] * moves_[e][c] * powers[e - c];
        A[e] = sum * rest;
      }
    }
    return F;
  }

  double series_[n - D + 1]{}, fewer_[D]{}, moves_[D][D]{};
};

struct entry_tails {
  explicit entry_tails(std::size_t side) : host(noise<double>(side, side, 1).cwiseAbs()) {}

  row_major_matrix<double> host, host_joint;
};

template <class T>
trial device_joint_tail(entry_tails& d, const asset::filter& shape, const auto& peer) {
  const auto Q = std::make_shared<viennacl::matrix<T>>(vx::lazy(vx::to_device(d.host.cast<T>())));
  const auto F = std::make_shared<viennacl::matrix<T>>();
  return {.call = [=] { *F = asset::joint_tail(*Q, shape); },
          .is_right =
              [&d, F, peer] {
                peer(d.host, d.host_joint);
                return vx::compare(*F, d.host_joint,
                                   vx::tolerance{0, asset::plain::tail_accuracy<T>})
                    .ok();
              }};
}

template <int Length, int Width, int D>
void add_joint_tail() {
  constexpr std::size_t side = 400;
  const std::string work =
      vx::runtime::concat("joint_tail/", side, "/(", Length, ",", Width, ")/", D);
  const scalar_joint_tail<Length, Width, D> peer;
  const asset::filter shape{Length, Width, D};
  add(work, "double",
      [=] { return device_joint_tail<double>(data_for<entry_tails>(side), shape, peer); });
  add(work, "float",
      [=] { return device_joint_tail<float>(data_for<entry_tails>(side), shape, peer); });
  add(work, "scalar_loop", [=] {
    return trial{[&d = data_for<entry_tails>(side), peer] { peer(d.host, d.host_joint); }};
  });
}

void add_analysis(std::size_t bins) {
  const asset::synfire_recording recording{
      .neurons = 1000, .bins = bins, .groups = 10, .group_size = 20};
  const auto add_way = [&](const char* way, void (*adjust)(asset::options&)) {
    add(vx::runtime::concat("asset/1000x", bins), way, [=] {
      asset::options chosen{.recording = recording.span(),
                            .filter = {11, 3, 5},
                            .levels = asset::thresholds(0.99, 0.99999),
                            .clustering = {10, 3, 5},
                            .alpha = 1,
                            .keep_matrices = false};
      adjust(chosen);
      const auto found = std::make_shared<asset::result>();
      const std::uint64_t before = vx::statistics().allocated_bytes;
      *found = asset::analyse(recording.trains(1), chosen);
      return trial{
          .call = [=, trains = recording.trains(1)] { *found = asset::analyse(trains, chosen); },
          .extra_bytes = vx::statistics().allocated_bytes - before,
          .is_right = [=] { return recording.is_among(found->sequences); }};
    });
  };
  add_way("double", [](asset::options& /*chosen*/) {});
  add_way("tested", [](asset::options& chosen) { chosen.alpha = 0.05; });
  add_way("float", [](asset::options& chosen) { chosen.use_float = true; });
  add_way("with_matrices", [](asset::options& chosen) { chosen.keep_matrices = true; });
  add_way("poisson_binomial",
          [](asset::options& chosen) { chosen.law = asset::entry_law::poisson_binomial; });
  add_way("200_surrogates", [](asset::options& chosen) {
    chosen.law = asset::entry_law::monte_carlo;
    chosen.monte_carlo.surrogates = 200;
    chosen.levels.joint = 1e-4;
  });
}

/// What vx-asset does by default, on a recording whose chain takes the test through all its
/// surrogates.
void add_default_analysis() {
  add("asset/100x1667", "tested", [] {
    const asset::synfire_recording recording{.bins = 1667};
    const asset::options chosen{.recording = recording.span(),
                                .filter = {11, 3, 3},
                                .levels = asset::thresholds(0.99, 0.99999),
                                .clustering = {10, 3, 5},
                                .keep_matrices = false};
    const auto found = std::make_shared<asset::result>();
    return trial{
        .call = [=, trains = recording.trains(1)] { *found = asset::analyse(trains, chosen); },
        .is_right = [=] { return recording.is_among(found->sequences); }};
  });
}

const section asset_section(80, [](const machine& target) {
  add_joint_tail<11, 3, 3>();
  add_joint_tail<21, 7, 10>();
  add_analysis(target.is_cpu ? 1000 : 10000);
  add_default_analysis();
  add("asset_clusters/1000000", "ours", [] {
    std::vector<asset::entry> kept;
    std::mt19937 random(1);
    for (std::uint32_t at = 0; kept.size() < 1'000'000;
         at += 1 + static_cast<std::uint32_t>(random() % 39))
      kept.push_back({at / 10000, at % 10000});
    return trial{[kept = std::move(kept)] {
      benchmark::DoNotOptimize(asset::cluster_labels(kept, {10, 3, 5}));
    }};
  });
});

}  // namespace
}  // namespace bench
