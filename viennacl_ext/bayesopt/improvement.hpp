#pragma once

#include <memory>
#include <utility>

#include "viennacl_ext/bayesopt/evaluation.hpp"
#include "viennacl_ext/bayesopt/host_form.hpp"
#include "viennacl_ext/bayesopt/normal_table.hpp"
#include "viennacl_ext/bayesopt/posterior.hpp"
#include "viennacl_ext/bridge/migration.hpp"

namespace viennacl::ext::bayesopt {

template <class T>
class estimates;

/// A vector expression with each set's expected improvement, or another output of the same pass.
/// Those that meet in a statement share one pass.
template <class T, output Output = output::value>
class improvement final
    : public expr::node<improvement<T, Output>, codegen::element_type_of<T>(),
                        Output == output::gradient ? codegen::matrix_dimensions
                                                   : codegen::vector_dimensions> {
 public:
  improvement(const posterior<T>& sets, estimator method)
      : improvement(std::make_shared<const problem>(sets.batch(), std::move(method)),
                    codegen::argument(0)) {}

  /// A row for each set, laid out like its candidates.
  improvement<T, output::gradient> gradient() const { return {posed_, identity_}; }
  improvement<T, output::standard_error> standard_error() const { return {posed_, identity_}; }
  /// What was added to the diagonal of each set's covariance; mostly 0.
  improvement<T, output::jitter> jitter() const { return {posed_, identity_}; }

  void bind(codegen::operand_list& operands) const {
    bind_output(operands, identity_, *posed_, Output);
  }
  static codegen::value_id lower(codegen::graph& values, codegen::axis_map along) {
    return values.next_array(along);
  }
  auto on_host() const { return host_output<T>(*posed_, Output); }

  void assign_to(bridge::array& target) const override {
    if (target.view.type != improvement::type) return improvement::node::assign_to(target);
    evaluate(*posed_, Output, target);
  }

 private:
  template <class, output>
  friend class improvement;
  friend estimates<T>;

  improvement(std::shared_ptr<const problem> posed, const codegen::argument& identity)
      : improvement::node(domain_of(*posed, Output)),
        posed_(std::move(posed)),
        identity_(identity) {}

  std::shared_ptr<const problem> posed_;
  codegen::argument identity_;
};

/// All the outputs of one pass. Like any container, each takes its shape when first assigned.
template <class T = double>
class estimates {
 public:
  estimates() = default;
  estimates(const improvement<T>& computed) { *this = computed; }

  /// The gradient is left alone if the posterior has no derivatives.
  estimates& operator=(const improvement<T>& computed) {
    const problem& posed = *computed.posed_;
    std::array arrays{expr::array_behind(value), expr::array_behind(standard_error),
                      expr::array_behind(jitter), expr::array_behind(gradient)};
    evaluate(posed,
             {&arrays[0], &arrays[1], &arrays[2], posed.batch->d > 0 ? &arrays[3] : nullptr});
    keep(value, arrays[0]);
    keep(standard_error, arrays[1]);
    keep(jitter, arrays[2]);
    keep(gradient, arrays[3]);
    return *this;
  }

  /// Waits, and throws an argument_error that names the first set with a result of NaN. That is
  /// what a set gets if an input on the device is not finite.
  void check() const {
    require_numbers(expr::array_behind(value));
    require_numbers(expr::array_behind(gradient));
  }

  void migrate_with(migration& move) { move.add(value, standard_error, jitter, gradient); }

  vector<T> value, standard_error, jitter;
  matrix<T> gradient;

 private:
  template <class Container>
  static void keep(Container& container, const bridge::array& filled) {
    if (filled.unshaped || !expr::array_behind(container).unshaped) return;
    container = bridge::storage<expr::kind_of<Container>::dimensions>(filled);
  }
};

/// `samples` is a bayesopt::sampling, a normal_table, or a matrix of independent standard normals
/// with a row for each sample and a column for each point.
template <class T, class Samples>
estimator sampled_by(const Samples& samples, estimator method) {
  constexpr std::string_view name = "expected_improvement: the normal";
  if constexpr (matrix_input<Samples>) {
    method.draws.generator = generator::philox;
    method.normals = input_as<T>(name, samples);
  } else if constexpr (std::is_same_v<Samples, sampling>) {
    method.draws = samples;
  } else {
    static_assert(std::is_same_v<Samples, normal_table<T>>,
                  "viennacl_ext: give the samples as {.samples = N}, a normal_table of the "
                  "posterior's type, or a matrix.");
    method.draws = samples.draws();
    method.normals = input_as<T>(name, samples.matrix());
  }
  return method;
}

/// The mean of max(best - min f(x), 0) over samples of the posterior: this minimises.
template <class T, class Samples = sampling>
improvement<T> expected_improvement(const posterior<T>& sets, double best,
                                    const Samples& samples = {}) {
  return {sets, sampled_by<T>(samples, {.best = best})};
}

/// The logarithm of a smoothed form, which has a gradient even where no sample improves.
template <class T, class Samples = sampling>
improvement<T> log_expected_improvement(const posterior<T>& sets, double best,
                                        const Samples& samples = {}, const smoothing& widths = {}) {
  return {sets, sampled_by<T>(samples, {.best = best, .is_logarithm = true, .widths = widths})};
}

/// The closed form, for sets of one point and none pending.
template <class T>
improvement<T> exact_expected_improvement(const posterior<T>& sets, double best) {
  return {sets, {.best = best, .is_exact = true}};
}

/// Its logarithm, which stays accurate long after the value has underflowed.
template <class T>
improvement<T> exact_log_expected_improvement(const posterior<T>& sets, double best) {
  return {sets, {.best = best, .is_exact = true, .is_logarithm = true}};
}

}  // namespace viennacl::ext::bayesopt
