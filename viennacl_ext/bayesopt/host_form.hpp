#pragma once

#include <array>
#include <cmath>
#include <limits>

#include <Eigen/Cholesky>

#include "viennacl_ext/bayesopt/eigen_tables.hpp"
#include "viennacl_ext/bayesopt/host_estimator.hpp"
#include "viennacl_ext/bayesopt/normals.hpp"
#include "viennacl_ext/host/values.hpp"

/// Expected improvement computed by Eigen, as a check on the devices.
namespace viennacl::ext::bayesopt {

/// For a device that computes in `T`. The host always takes double.
template <class T>
class host_form {
  using matrix = Eigen::MatrixX<std::common_type_t<T, double>>;
  using index = Eigen::Index;
  using rows = eigen::dense<double, true>;

 public:
  /// By bayesopt::output, each as a row.
  using outputs = std::array<table, 4>;

  explicit host_form(const problem& posed)
      : method_(posed.method),
        batch_(*posed.batch),
        q_(static_cast<index>(batch_.q)),
        m_(static_cast<index>(batch_.m)),
        d_(static_cast<index>(batch_.d)),
        normals_(method_.is_exact  ? table()
                 : method_.normals ? method_.normals->on_host()
                                   : host_normals(method_.draws, batch_.m)) {}

  outputs of_set(std::size_t set, shaker shake) const {
    return batch_.process ? under(*batch_.process->host, set, shake) : as_given(set, shake);
  }

 private:
  static matrix matrix_in(const double* entries, index height, index width) {
    return Eigen::Map<const rows>(entries, height, width);
  }
  static matrix shaken(matrix values, shaker& shake) {
    for (index at = 0; at < values.size(); ++at) values(at) = shake(values(at));
    return values;
  }
  static outputs outputs_of(const host_estimate& estimate, double jitter, const matrix& gradient) {
    outputs all{table(1, 1), table(1, 1), table(1, 1), table_of(gradient)};
    all[0].entries = {estimate.value};
    all[1].entries = {estimate.standard_error};
    all[2].entries = {jitter};
    return all;
  }
  host_estimate estimate_for(double best, const matrix& mean, const matrix& factor,
                             shaker& shake) const {
    const matrix gains = matrix::Constant(m_, 1, shake(best)) - mean;
    return estimate_on_host(method_, table_of(gains).entries, table_of(factor), normals_, shake);
  }

  outputs as_given(std::size_t set, shaker& shake) const {
    const auto lower = [&](const double* entries) -> matrix {
      return shaken(matrix_in(entries, m_, m_), shake).template triangularView<Eigen::Lower>();
    };
    const host_estimate estimate = estimate_for(method_.best, matrix_in(mean_[set].data(), m_, 1),
                                                lower(factor_[set].data()), shake);
    matrix gradient(q_, d_);
    for (index at = 0; at < q_ * d_; ++at) {
      gradient(at / d_, at % d_) =
          -as_eigen(estimate.p)(at / d_) * mean_slopes_[set].data()[at] -
          lower(factor_slopes_[set].data() + at * m_ * m_).cwiseProduct(as_eigen(estimate.t)).sum();
    }
    return outputs_of(estimate, 0, gradient);
  }

  outputs under(const model& process, std::size_t set, shaker& shake) const {
    const double signal = process.prior.signal_variance;
    const auto n = static_cast<index>(process.inputs.rows);
    // The training points and then the set's own, and their covariances with the latter.
    table points = process.inputs;
    points.append(candidates_[set]);
    points.append(pending_.entries);
    for (double& coordinate : points.entries) coordinate += shake.error_of(coordinate / 8);
    matrix covariances(n + m_, m_), slopes(n + m_, m_);
    for (index k = 0; k < m_; ++k) {
      for (index t = 0; t < n + m_; ++t) {
        const correlation pair = process.between(points[static_cast<std::size_t>(n + k)],
                                                 points[static_cast<std::size_t>(t)]);
        covariances(t, k) = shake(signal * pair.value);
        slopes(t, k) = shake(signal * pair.slope);
      }
    }

    const matrix inverse = shaken(as_eigen(process.inverse_factor), shake);
    const matrix whitened = shaken(matrix_in(process.whitened.data(), n, 1), shake);
    const matrix projected = inverse * matrix(covariances.topRows(n));
    const matrix transposed = projected.transpose();
    const matrix covariance = covariances.bottomRows(m_) - matrix(transposed * projected);
    const matrix identity = matrix::Identity(m_, m_);
    matrix factor;
    const double jitter = jitter_ladder(batch_.type, signal).climb([&](double added) {
      const Eigen::LLT<matrix> factored(matrix(covariance + added * identity));
      factor = factored.matrixL();
      const bool is_sound = factored.info() == Eigen::Success && factor.allFinite();
      return is_sound ? std::pow(factor.diagonal().minCoeff(), 2) : 0;
    });
    if (std::isnan(jitter)) factor.fill(jitter);
    const host_estimate estimate =
        estimate_for(method_.best - process.prior.mean, transposed * whitened, factor, shake);

    // B = -inverse(L') low(L' T) inverse(L), and the derivatives by the covariances.
    matrix unfactor = identity;
    factor.template triangularView<Eigen::Lower>().solveInPlace(unfactor);
    matrix low = matrix(matrix(factor.transpose()) * matrix(as_eigen(estimate.t)))
                     .template triangularView<Eigen::Lower>();
    low.diagonal() /= 2;
    const matrix minus_b = shaken(matrix(unfactor.transpose()) * matrix(low * unfactor), shake);
    const matrix g = -(minus_b + minus_b.transpose());
    const matrix mixed =
        matrix(projected * g) + matrix(whitened * matrix(as_eigen(estimate.p).transpose()));
    matrix by_covariances(n + m_, m_);
    by_covariances.topRows(n) = -matrix(matrix(inverse.transpose()) * mixed);
    by_covariances.bottomRows(m_) = g;

    matrix gradient = matrix::Zero(q_, d_);
    const auto x = as_eigen(points);
    for (index at = 0; at < q_ * d_; ++at) {
      const index i = at / d_, c = at % d_;
      for (index t = 0; t < n + m_; ++t) {
        gradient(i, c) -= by_covariances(t, i) * slopes(t, i) * (x(n + i, c) - x(t, c));
      }
      gradient(i, c) /= std::pow(process.prior.length_scales[static_cast<std::size_t>(c)], 2);
    }
    return outputs_of(estimate, jitter, gradient);
  }

  const estimator& method_;
  const posterior_batch& batch_;
  index q_, m_, d_;
  table normals_;
  table candidates_ = batch_.candidates.on_host(), pending_ = batch_.pending.on_host();
  table mean_ = batch_.mean.on_host(), factor_ = batch_.factor.on_host();
  table mean_slopes_ = batch_.mean_slopes.on_host(),
        factor_slopes_ = batch_.factor_slopes.on_host();
};

/// The slack is measured, since no useful bound passes through two factorisations and a maximum:
/// it is 8 times the most that an entry moves in 6 shaken trials.
template <class T>
host::values<T> host_output(const problem& posed, output wanted) {
  const host_form<T> form(posed);
  host::values<T> result(domain_of(posed, wanted).shape);
  Eigen::Index at = 0;
  for (std::size_t set = 0; set < posed.batch->sets; ++set) {
    std::array<std::vector<double>, 7> trials;
    for (unsigned trial = 0; trial < trials.size(); ++trial) {
      trials[trial] =
          form.of_set(set, {posed.batch->type, trial})[static_cast<std::size_t>(wanted)].entries;
    }
    for (std::size_t entry = 0; entry < trials[0].size(); ++entry, ++at) {
      const double exact = trials[0][entry];
      double moved = 0;
      for (const auto& trial : trials) moved = std::max(moved, host::distance(trial[entry], exact));
      const double rounding =
          16 * std::numeric_limits<T>::epsilon() * std::abs(exact) + std::numeric_limits<T>::min();
      result.entries[at] = static_cast<T>(exact);
      result.set_slack(at, 8 * moved + (std::isfinite(exact) ? rounding : 0));
    }
  }
  return result;
}

}  // namespace viennacl::ext::bayesopt
