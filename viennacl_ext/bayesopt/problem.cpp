#include "viennacl_ext/bayesopt/problem.hpp"

#include "viennacl_ext/bayesopt/normals.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using runtime::concat;

/// Checks an input's shape, and that it lives where the others do.
void admit(posterior_batch& batch, const input& added, std::string_view name, std::size_t rows,
           std::size_t columns, std::string_view because) {
  if (added.rows() != rows || added.columns() != columns) {
    throw shape_error(concat("posterior: ", name, " must be ", rows, " x ", columns, " (", because,
                             "), not ", added.rows(), " x ", added.columns()));
  }
  batch.context = bridge::common_context("posterior", batch.context, added.domain.context);
}

}  // namespace

posterior_batch::posterior_batch(device_model under, input free_points, input pending_points)
    : type(under.array.view.type),
      context(under.array.context),
      sets(free_points.rows()),
      d(under.host->inputs.columns),
      process(std::move(under)),
      candidates(std::move(free_points)),
      pending(std::move(pending_points)) {
  q = candidates.columns() / d;
  m = q + pending.rows();
  if (candidates.columns() == 0) throw argument_error("posterior: q is 0; a set needs a point");
  if (candidates.columns() % d != 0) {
    throw shape_error(concat("posterior: a row of candidates has ", candidates.columns(),
                             " entries, which is not q points of the process's ", d,
                             " dimensions"));
  }
  context = bridge::common_context("posterior", context, candidates.domain.context);
  if (m > q) admit(*this, pending, "the pending points", m - q, d, "p x d");
}

posterior_batch::posterior_batch(codegen::element_type of_type, input means, input factors)
    : type(of_type),
      context(means.domain.context),
      sets(means.rows()),
      m(means.columns()),
      mean(std::move(means)),
      factor(std::move(factors)) {
  if (m == 0) throw argument_error("posterior: q + p is 0; a set needs a point");
  admit(*this, factor, "the factors", sets, m * m, "sets x m^2");
}

posterior_batch::posterior_batch(codegen::element_type of_type, input means, input factors,
                                 std::size_t free_points, input of_means, input of_factors)
    : posterior_batch(of_type, std::move(means), std::move(factors)) {
  q = free_points;
  if (q == 0 || q > m) {
    throw argument_error(concat("posterior: q is ", q, ", but must be from 1 to the sets' ", m));
  }
  d = std::max<std::size_t>(of_means.columns() / q, 1);
  mean_slopes = std::move(of_means);
  factor_slopes = std::move(of_factors);
  admit(*this, mean_slopes, "the means' derivatives", sets, q * d, "sets x q d");
  admit(*this, factor_slopes, "the factors' derivatives", sets, q * d * m * m, "sets x q d m^2");
}

problem::problem(std::shared_ptr<const posterior_batch> posteriors, estimator chosen)
    : batch(std::move(posteriors)), method(std::move(chosen)), context(batch->context) {
  require_finite("expected_improvement: best", method.best, batch->type);
  require_positive("smoothing: clamp_width", method.widths.clamp_width, batch->type);
  require_positive("smoothing: maximum_width", method.widths.maximum_width, batch->type);
  if (method.is_exact && batch->m != 1) {
    throw argument_error(
        concat("exact_expected_improvement: the closed form is for one point, but "
               "q + p is ",
               batch->m));
  }
  if (const std::optional<input>& normals = method.normals) {
    if (normals->columns() != batch->m) {
      throw shape_error(concat("expected_improvement: the normals have ", normals->columns(),
                               " columns, but q + p is ", batch->m));
    }
    method.draws.samples = normals->rows();
    context = bridge::common_context("expected_improvement", context, normals->domain.context);
  }
  require_valid(method.draws, batch->m);
}

bridge::domain domain_of(const problem& posed, output wanted) {
  const posterior_batch& batch = *posed.batch;
  if (wanted != output::gradient) return {codegen::shape::vector(batch.sets), posed.context};
  if (batch.d == 0) throw argument_error("gradient: the posterior was given no derivatives");
  return {codegen::shape::matrix(batch.sets, batch.q * batch.d), posed.context};
}

}  // namespace viennacl::ext::bayesopt
