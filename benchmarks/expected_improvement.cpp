// Expected improvement and its gradient in double, from the candidates to the results, under a
// Matern process of 100 observations in 6 dimensions. botorch_peers.py poses the same problems.

#include <bit>
#include <numbers>

#include "harness.hpp"
#include "viennacl_ext/bayesopt.hpp"
#include "viennacl_ext/bayesopt/kernel_arguments.hpp"
#include "viennacl_ext/bayesopt/sampler.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace bench::improvement {
namespace {

namespace bo = vx::bayesopt;
using Eigen::ArrayXXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using vx::runtime::concat;

constexpr Index observations = 100;
constexpr Index dimensions = 6;
constexpr double length_scale = 0.5;
constexpr double noise_variance = 1e-3;

struct batch_size {
  std::size_t sets, q, samples;

  std::string name() const { return concat(sets, 'x', q, 'x', samples); }
};

MatrixXd in_unit_cube(std::size_t rows, std::size_t columns) {
  return noise<double>(rows, columns, 0.5).array() + 0.5;
}

/// The same estimator as one writes it with Eigen, on one thread.
class eigen_peer {
 public:
  eigen_peer(const MatrixXd& inputs, const VectorXd& values, const bo::sampling& draws,
             std::size_t q)
      : inputs_(inputs),
        best_(values.minCoeff()),
        draws_(draws),
        q_(static_cast<Index>(q)),
        normals_(as_eigen(bo::host_normals(draws, q)).transpose()) {
    ArrayXXd slopes;
    factored_.compute(covariances(inputs, inputs, slopes) +
                      noise_variance * MatrixXd::Identity(observations, observations));
    weights_ = factored_.solve(values);
  }

  /// Makes the normals anew, as our kernels do on each call. Giles's (2011) quantile is accurate to
  /// float only, which favours this peer.
  void draw() {
    const auto rows = bo::sobol_table(draws_, static_cast<std::size_t>(q_), draws_.samples);
    const Index line = q_ * Index{bo::scrambles};
    std::vector<std::uint32_t> words(static_cast<std::size_t>(line));
    for (Index point = 0; point < normals_.size() / line; ++point) {
      const Index row = point == 0 ? 0 : 1 + std::countr_zero(static_cast<std::size_t>(point));
      for (Index at = 0; at < line; ++at) {
        const std::uint32_t word = words.data()[at] ^= rows.data()[row * line + at];
        normals_(at / 8, 8 * point + at % 8) = quantile((word + 0.5) * 0x1p-31 - 1);
      }
    }
  }

  void evaluate(const MatrixXd& candidates) {
    values.resize(candidates.rows());
    gradients.resize(candidates.rows(), candidates.cols());
    for (Index set = 0; set < candidates.rows(); ++set) {
      evaluate_set(set, candidates.row(set).reshaped(dimensions, q_).transpose());
    }
  }

  VectorXd values;
  MatrixXd gradients;

 private:
  static double quantile(double x) {
    constexpr std::array central{2.81022636e-08,  3.43273939e-07, -3.5233877e-06,
                                 -4.39150654e-06, 0.00021858087,  -0.00125372503,
                                 -0.00417768164,  0.246640727,    1.50140941};
    constexpr std::array tail{-0.000200214257, 0.000100950558, 0.00134934322,
                              -0.00367342844,  0.00573950773,  -0.0076224613,
                              0.00943887047,   1.00167406,     2.83297682};
    const double w = -std::log((1 - x) * (1 + x));
    const double t = w < 5 ? w - 2.5 : std::sqrt(w) - 3;
    double sum = 0;
    for (const double coefficient : w < 5 ? central : tail) sum = sum * t + coefficient;
    return std::numbers::sqrt2 * x * sum;
  }

  static MatrixXd covariances(const MatrixXd& a, const MatrixXd& b, ArrayXXd& slopes) {
    ArrayXXd s(a.rows(), b.rows());
    for (Index k = 0; k < b.rows(); ++k) {
      s.col(k) = (a.rowwise() - b.row(k)).rowwise().squaredNorm();
    }
    s = (5 * s).sqrt() / length_scale;
    const ArrayXXd decay = (-s).exp();
    slopes = 5 / (3 * length_scale * length_scale) * (1 + s) * decay;
    return (1 + s + s.square() / 3) * decay;
  }

  void evaluate_set(Index set, const MatrixXd& points) {
    ArrayXXd cross_slopes, pair_slopes;
    const MatrixXd cross = covariances(inputs_, points, cross_slopes);
    const MatrixXd solved = factored_.solve(cross);
    const VectorXd mean = cross.transpose() * weights_;
    const MatrixXd factor =
        (covariances(points, points, pair_slopes) - cross.transpose() * solved).llt().matrixL();

    double total = 0;
    VectorXd p = VectorXd::Zero(q_);
    MatrixXd t = MatrixXd::Zero(q_, q_);  // Transposed.
    constexpr Index block = 512;          // It stays in the cache.
    for (Index first = 0; first < normals_.cols(); first += block) {
      const auto z = normals_.middleCols(first, block);
      outcomes_.noalias() = factor * z;
      for (Index n = 0; n < block; ++n) {
        Index winner = 0;
        const double gain = best_ - (mean + outcomes_.col(n)).minCoeff(&winner);
        if (gain <= 0) continue;
        total += gain;
        p[winner] += 1;
        t.col(winner) += z.col(n);
      }
    }

    const MatrixXd lower_t = t.transpose().triangularView<Eigen::Lower>();
    MatrixXd g = MatrixXd(factor.transpose() * lower_t).selfadjointView<Eigen::Lower>();
    const auto upper = factor.transpose().triangularView<Eigen::Upper>();
    g = -upper.solve(upper.solve(g).transpose().eval());
    const MatrixXd pulls = (weights_ * p.transpose() + solved * g).array() * cross_slopes;
    const MatrixXd pushes = g.array() * pair_slopes;
    const MatrixXd gradient =
        (pulls.colwise().sum() - pushes.colwise().sum()).asDiagonal() * points -
        pulls.transpose() * inputs_ + pushes * points;
    const auto count = static_cast<double>(normals_.cols());
    values[set] = total / count;
    gradients.row(set) = gradient.transpose().reshaped() / count;
  }

  MatrixXd inputs_;
  double best_;
  bo::sampling draws_;
  Index q_;
  MatrixXd normals_, outcomes_;
  Eigen::LLT<MatrixXd> factored_;
  VectorXd weights_;
};

struct workload {
  explicit workload(batch_size size)
      : draws{size.samples},
        normals(draws, size.q),
        host_candidates(in_unit_cube(size.sets, size.q * dimensions)),
        candidates(vx::to_device(host_candidates)),
        peer(inputs, values, draws, size.q) {}

  auto plain() const { return expected_improvement(process.at(candidates), best, draws); }
  /// Against the results so far.
  bool agree(double tolerance) const {
    return vx::to_eigen(results.value).isApprox(peer.values, tolerance) &&
           vx::to_eigen(results.gradient).isApprox(peer.gradients, 100 * tolerance);
  }

  MatrixXd inputs = in_unit_cube(observations, dimensions);
  VectorXd values = (3 * inputs.array()).cos().rowwise().mean();
  double best = values.minCoeff();
  bo::gaussian_process<> process{
      inputs, values, {.length_scales = {length_scale}, .noise_variances = {noise_variance}}};
  bo::sampling draws;
  bo::normal_table<> normals;
  MatrixXd host_candidates;
  viennacl::matrix<double> candidates;
  bo::estimates<> results;
  eigen_peer peer;
};

void add_end_to_end(batch_size size) {
  const auto add_way = [size](const char* way, void (*call)(workload&), bool is_checked = true) {
    add("expected_improvement/double/" + size.name(), way, [=] {
      const auto work = std::make_shared<workload>(size);
      work->results = work->plain();
      work->peer.evaluate(work->host_candidates);
      return trial{.call = [=] { call(*work); },
                   .is_right = [=] { return !is_checked || work->agree(1e-5); }};
    });
  };
  add_way("ours", [](workload& work) { work.results = work.plain(); });
  add_way("ours_with_wait", [](workload& work) {
    work.results = work.plain();
    vx::finish();
  });
  add_way(
      "ours_log_form",
      [](workload& work) {
        work.results =
            log_expected_improvement(work.process.at(work.candidates), work.best, work.draws);
      },
      false);
  add_way("ours_stored_normals", [](workload& work) {
    work.results = expected_improvement(work.process.at(work.candidates), work.best, work.normals);
  });
  add_way("eigen", [](workload& work) {
    work.peer.draw();
    work.peer.evaluate(work.host_candidates);
  });
  add_way("eigen_stored_normals", [](workload& work) { work.peer.evaluate(work.host_candidates); });
}

/// The sampling kernel alone, on a batch that is small enough for constant memory.
void add_moment_memories(batch_size size) {
  using memory = bo::moment_memory;
  for (const auto& [way, from] :
       {std::pair("global", memory::global), std::pair("local", memory::local),
        std::pair("constant", memory::constant)}) {
    add("sampling_pass/double/" + size.name(), way, [size, from = from] {
      namespace bridge = vx::bridge;
      const auto m = static_cast<Index>(size.q);
      const auto sets = static_cast<Index>(size.sets);
      const auto posed = std::make_shared<bo::problem>(
          bo::posterior<double>(MatrixXd::Zero(sets, m), MatrixXd::Zero(sets, m * m)).batch(),
          bo::estimator{.best = 0, .draws = {size.samples}});
      const auto sampled = std::make_shared<bo::sampler>(*posed, size.sets, SIZE_MAX);
      const auto filled = [](std::size_t count) {
        return bridge::upload_new(noise<double>(1, count, 1).data(),
                                  {vx::codegen::shape::vector(count)});
      };
      return trial{[posed, sampled, size, from,
                    moments = filled(size.sets * bo::moment_count(size.q)),
                    sums = filled(size.sets * sampled->parts() * bo::sum_count(size.q))] {
        sampled->run(moments.view.buffer, size.sets, true, sums.view.buffer, from);
      }};
    });
  }
}

const section expected_improvement_section(90, [](const machine& target) {
  for (const batch_size size : {batch_size{512, 8, 4096}, {1, 4, 1 << 20}, {64, 4, 512}}) {
    add_end_to_end(size);
  }
  const std::size_t scale = target.is_cpu ? 1 : 16;
  for (const batch_size size :
       {batch_size{128, 8, scale << 12}, {64, 12, scale << 12}, {1, 4, scale << 20}}) {
    add_moment_memories(size);
  }
});

}  // namespace
}  // namespace bench::improvement
