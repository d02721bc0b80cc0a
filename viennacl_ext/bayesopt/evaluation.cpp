#include "viennacl_ext/bayesopt/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viennacl_ext/bayesopt/kernel_arguments.hpp"
#include "viennacl_ext/bayesopt/sampler.hpp"
#include "viennacl_ext/primitives/routines.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using codegen::array_view;
using codegen::element_type;
using codegen::round_up;
using primitives::by_value;
using runtime::concat;

constexpr std::array all_outputs{output::value, output::standard_error, output::jitter,
                                 output::gradient};
constexpr std::size_t index_of(output named) { return static_cast<std::size_t>(named); }

/// Matches process_t in kernels/bayesopt/process.cl.
struct process_layout {
  process_layout() = default;
  explicit process_layout(const posterior_batch& batch, const model& process) {
    const model_layout parts(process);
    q = batch.q;
    m = batch.m;
    d = batch.d;
    n = parts.padded;
    is_matern = process.prior.kernel == covariance_kernel::matern52;
    signal_bits = bits_as(batch.type, process.prior.signal_variance);
    inverse_scales = parts.inverse_scales;
    whitened = parts.whitened;
    inputs = parts.inputs;
    inverse = parts.inverse;
    inverse_transposed = parts.inverse_transposed;
    const auto reserve = [this](cl_ulong count) {
      return std::exchange(work_size, work_size + round_up(count, 8));
    };
    points = reserve(m * d);
    pairs = reserve(m * m);
    pair_slopes = reserve(m * m);
    cross = reserve(m * n);
    cross_slopes = reserve(q * n);
    projected = reserve(m * n);
  }

  cl_ulong q, m, d, n, is_matern, signal_bits;
  cl_ulong inverse_scales, whitened, inputs, inverse, inverse_transposed;
  cl_ulong points, pairs, pair_slopes, cross, cross_slopes, projected, work_size = 0;
};

/// Matches summary_t in kernels/bayesopt/summary.cl.
struct summary_plan {
  cl_ulong m, samples, parts, is_exact, is_logarithm, is_sobol, with_slopes, unit_bits;
};

/// One evaluation. The sets go in slabs, so that the temporaries of any batch fit a budget.
class pass {
 public:
  pass(const problem& posed, const std::array<array_view, 4>& targets)
      : posed_(posed),
        batch_(*posed.batch),
        targets_(targets),
        launch_(bridge::queue_of(bridge::context_or_current(posed.context))),
        process_(batch_.process ? process_layout(batch_, *batch_.process->host) : process_layout{}),
        candidates_(batch_.candidates, batch_.type, posed.context, targets),
        pending_(batch_.pending, batch_.type, posed.context, targets),
        mean_(batch_.mean, batch_.type, posed.context, targets),
        factor_(batch_.factor, batch_.type, posed.context, targets),
        mean_slopes_(with_slopes() ? batch_.mean_slopes : input(), batch_.type, posed.context,
                     targets),
        factor_slopes_(with_slopes() ? batch_.factor_slopes : input(), batch_.type, posed.context,
                       targets) {}

  void run() const {
    // A CPU does best if a slab stays in its cache.
    const std::size_t budget =
        launch_.on_cpu_form()
            ? std::size_t{16} << 20
            : std::min(launch_.queue().device().memory_bytes / 16, std::size_t{256} << 20);
    const std::size_t entry = bytes_of(batch_.type);
    const std::size_t per_set =
        (process_.work_size + moment_count(batch_.m)) * entry + sampler::bytes_per_part(posed_);
    const std::size_t slab = std::clamp<std::size_t>(budget / per_set, 1, batch_.sets);

    std::optional<sampler> sampled;
    if (!posed_.method.is_exact) sampled.emplace(posed_, slab, budget, targets_);
    const std::size_t parts = sampled ? sampled->parts() : 1;
    const auto work = launch_.queue().borrow(slab * process_.work_size * entry);
    const auto moments = launch_.queue().borrow(slab * moment_count(batch_.m) * entry);
    const auto sums = launch_.queue().borrow(slab * parts * sum_count(batch_.m) * entry);
    for (std::size_t first = 0; first < batch_.sets; first += slab) {
      const slab_memory at{first, std::min(slab, batch_.sets - first), work.get(), moments.get(),
                           sums.get()};
      find_moments(at);
      if (sampled) sampled->run(at.moments, at.sets, with_slopes(), at.sums);
      finish(at, parts);
    }
  }

 private:
  struct slab_memory {
    std::size_t first, sets;
    cl_mem work, moments, sums;
  };

  const array_view& target(output named) const { return targets_[index_of(named)]; }
  bool with_slopes() const { return target(output::gradient).buffer != nullptr; }

  void find_moments(const slab_memory& at) const {
    const element_type type = batch_.type;
    const array_view& jitter = target(output::jitter);
    if (!batch_.process) {
      return launch_({.name = "bayesopt/pack", .a = type, .includes = {"bayesopt/packets"}},
                     at.sets, batch_.m, mean_.view().buffer, rows_from(at.first, mean_.view()),
                     factor_.view().buffer, rows_from(at.first, factor_.view()),
                     bits_as(type, posed_.method.best), at.moments, jitter.buffer,
                     rows_from(at.first, jitter));
    }
    const hyperparameters& prior = batch_.process->host->prior;
    const jitter_ladder ladder(type, prior.signal_variance);
    launch_({.name = "bayesopt/posterior",
             .a = type,
             .includes = {"bayesopt/packets", "functions/cache_control", "bayesopt/process"}},
            at.sets, by_value{process_}, batch_.process->array.view.buffer,
            candidates_.view().buffer, rows_from(at.first, candidates_.view()),
            pending_.view().buffer, rows_from(0, pending_.view()),
            bits_as(type, posed_.method.best - prior.mean), bits_as(type, ladder.first),
            ladder.steps, at.work, at.moments, jitter.buffer, rows_from(at.first, jitter));
  }

  void finish(const slab_memory& at, std::size_t parts) const {
    const estimator& method = posed_.method;
    const summary_plan plan{
        batch_.m,
        method.draws.samples,
        parts,
        method.is_exact,
        method.is_logarithm,
        method.is_sobol(),
        with_slopes(),
        bits_as(batch_.type, method.is_logarithm ? method.widths.clamp_width : 1)};
    const auto run = [&](std::string_view name, std::string_view include, const auto&... more) {
      const auto& [value, error, jitter, gradient] = targets_;
      launch_({.name = name,
               .a = batch_.type,
               .includes = {"bayesopt/packets", "functions/cache_control", "bayesopt/summary",
                            include}},
              at.sets, by_value{plan}, at.moments, at.sums, value.buffer,
              rows_from(at.first, value), error.buffer, rows_from(at.first, error), gradient.buffer,
              rows_from(at.first, gradient), more...);
    };
    if (batch_.process) {
      run("bayesopt/process_gradient", "bayesopt/process", by_value{process_},
          batch_.process->array.view.buffer, at.work);
    } else {
      run("bayesopt/given_gradient", "", batch_.q, batch_.d, mean_slopes_.view().buffer,
          rows_from(at.first, mean_slopes_.view()), factor_slopes_.view().buffer,
          rows_from(at.first, factor_slopes_.view()));
    }
  }

  const problem& posed_;
  const posterior_batch& batch_;
  std::array<array_view, 4> targets_;
  primitives::launcher launch_;
  process_layout process_;
  resident candidates_, pending_, mean_, factor_, mean_slopes_, factor_slopes_;
};

/// All outputs in one vector: the three vectors and then the gradient's rows, each on a packet's
/// boundary.
class packed_outputs final : public bridge::assignable {
 public:
  explicit packed_outputs(const problem& posed)
      : posed_(posed),
        line_(round_up(posed.batch->sets, codegen::widest_packet)),
        pitch_(round_up(posed.batch->q * posed.batch->d, codegen::widest_packet)) {}

  bridge::domain domain() const {
    return {codegen::shape::vector(3 * line_ + posed_.batch->sets * pitch_), posed_.context};
  }
  void narrow(array_view& all, output wanted) const {
    all.shape = domain_of(posed_, wanted).shape;
    all.offset = index_of(wanted) * line_;
    if (wanted == output::gradient) all.strides = {0, pitch_, 1};
  }
  void assign_to(bridge::array& all) const override {
    std::array parts{all, all, all, all};
    output_arrays targets{};
    for (const output named : std::span(all_outputs).first(pitch_ > 0 ? 4 : 3)) {
      targets[index_of(named)] = &parts[index_of(named)];
      narrow(parts[index_of(named)].view, named);
    }
    evaluate(posed_, targets);
  }

 private:
  const problem& posed_;
  std::size_t line_, pitch_;
};

}  // namespace

void evaluate(const problem& posed, const output_arrays& targets) {
  // A posterior made of host data alone goes where its results do.
  bridge::context_pointer context = posed.context;
  for (const output named : all_outputs) {
    const bridge::array* target = targets[index_of(named)];
    if (target == nullptr || target->unshaped) continue;
    context = bridge::common_context("assignment", target->context, context);
    if (const codegen::shape wanted = domain_of(posed, named).shape; target->view.shape != wanted) {
      throw shape_error(concat("assignment: the target is ", describe(target->view.shape),
                               ", but the expression is ", describe(wanted)));
    }
  }
  std::array<array_view, 4> views;
  for (const output named : all_outputs) {
    bridge::array* target = targets[index_of(named)];
    if (target == nullptr) continue;
    if (target->unshaped) {
      *target = bridge::allocate(posed.batch->type, {domain_of(posed, named).shape, context},
                                 target->row_major, bridge::contents::unset);
    }
    views[index_of(named)] = target->view;
  }
  if (posed.batch->sets == 0) return;
  problem placed = posed;
  placed.context = context;
  runtime::in_groups_that_fit([&] { pass(placed, views).run(); });
}

void evaluate(const problem& posed, output wanted, bridge::array& target) {
  output_arrays targets{};
  targets[index_of(wanted)] = &target;
  evaluate(posed, targets);
}

void bind_output(codegen::operand_list& operands, const codegen::argument& identity,
                 const problem& posed, output wanted) {
  const packed_outputs all(posed);
  primitives::bind_computed(operands, identity, "expected_improvement", posed.batch->type,
                            all.domain(), all);
  all.narrow(operands.arrays.back(), wanted);
}

void require_numbers(const bridge::array& results) {
  const table read = downloaded(results);
  const auto bad =
      std::ranges::find_if(read.entries, [](double entry) { return std::isnan(entry); });
  if (bad == read.entries.end()) return;
  throw argument_error(concat("expected_improvement: an input of set ",
                              static_cast<std::size_t>(bad - read.entries.begin()) / read.columns,
                              " is NaN, infinite or too large"));
}

}  // namespace viennacl::ext::bayesopt
