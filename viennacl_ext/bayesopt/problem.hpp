#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "viennacl_ext/bayesopt/input.hpp"
#include "viennacl_ext/bayesopt/model.hpp"
#include "viennacl_ext/bayesopt/options.hpp"

/// What is to be computed, checked and with its types erased.
namespace viennacl::ext::bayesopt {

/// The joint posteriors of a batch of sets, each of q free and m - q pending points in d
/// dimensions. Every input but `pending` has a row for each set.
struct posterior_batch {
  /// Under a Gaussian process.
  posterior_batch(device_model under, input free_points, input pending_points);
  /// As the caller gives them. Without derivatives, d is 0.
  posterior_batch(codegen::element_type of_type, input means, input factors);
  posterior_batch(codegen::element_type of_type, input means, input factors,
                  std::size_t free_points, input of_means, input of_factors);

  codegen::element_type type;
  bridge::context_pointer context = nullptr;
  std::size_t sets = 0, q = 0, m = 0, d = 0;

  std::optional<device_model> process;
  input candidates, pending;
  input mean, factor, mean_slopes, factor_slopes;
};

struct estimator {
  bool is_sobol() const { return draws.generator == generator::sobol; }

  double best;
  bool is_exact = false;
  bool is_logarithm = false;
  sampling draws = {};
  /// A row for each sample. `draws` then says only which kind of samples they are.
  std::optional<input> normals = {};
  smoothing widths = {};
};

struct problem {
  problem(std::shared_ptr<const posterior_batch> posteriors, estimator chosen);

  std::shared_ptr<const posterior_batch> batch;
  estimator method;  ///< with `draws.samples` set, whatever the source
  bridge::context_pointer context;
};

/// What is computed for each set.
enum class output { value, standard_error, jitter, gradient };

/// Throws an argument_error for the gradient of a posterior that has no derivatives.
bridge::domain domain_of(const problem& posed, output wanted);

}  // namespace viennacl::ext::bayesopt
