#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "viennacl_ext/bridge/migration.hpp"
#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/expr/expressions.hpp"
#include "viennacl_ext/nn/activation.hpp"
#include "viennacl_ext/nn/batch_buffer.hpp"
#include "viennacl_ext/nn/normal_draws.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::nn {

/// The layer h = f((A .* R) x + y .* r) of Wan et al. (2013), with new masks R and r for every
/// example. Only the masks' keys are stored. Batches are matrices with a row per example.
///
/// A step is forward(), backward(), any use of the gradients, and then update().
template <class T, class Activation = tanh>
class dropconnect {
  static_assert(std::is_floating_point_v<T>, "viennacl_ext: a layer holds float or double.");

 public:
  /// Copies the weights, which have a row per unit, and the bias. With `keep` = 1 this is an
  /// ordinary dense layer.
  dropconnect(const matrix_base<T>& weights, const vector_base<T>& bias, double keep,
              Activation function = {})
      : weights_(lazy(weights)), bias_(lazy(bias)), keep_(keep), function_(std::move(function)) {
    expr::require_probability("dropconnect", keep);
    bridge::common_context("dropconnect", context(), bridge::array_of(bias_).context);
    if (bias.size() != units()) {
      throw shape_error(runtime::concat("dropconnect: the weights have ", units(),
                                        " rows, but the bias has size ", bias.size()));
    }
  }

  std::size_t units() const { return weights_.size1(); }
  std::size_t inputs() const { return weights_.size2(); }
  /// In the middle of a pass, this first sets aside a copy for input_gradient().
  matrix<T>& weights() {
    if (stage_ == stage::backward_done && !has_weights_of_pass_) {
      weights_of_pass_ = lazy(weights_);
      has_weights_of_pass_ = true;
      sums_.give_up();
    }
    return weights_;
  }
  vector<T>& bias() { return bias_; }
  const matrix<T>& weights() const { return weights_; }
  const vector<T>& bias() const { return bias_; }

  /// Draws masks with the next two keys and computes the outputs. The layer keeps its own copy of
  /// the batch.
  template <expr::array_operand Batch>
  matrix_range<matrix<T>> forward(const Batch& batch, key_sequence& keys) {
    const std::size_t count = examples_in("forward", lazy(batch).domain());
    stage_ = stage::idle;
    const bridge::context_pointer home = context();
    has_weights_of_pass_ = false;
    input_.renew({codegen::shape::matrix(count, inputs()), home});
    input_.rows() = lazy(batch);  // It may read the layer's last results.
    for (batch_buffer<T>* buffer : {&sums_, &output_, &deltas_}) {
      buffer->renew({codegen::shape::matrix(count, units()), home});
    }
    weight_key_ = keys.next();
    bias_key_ = keys.next();
    const auto sums = prod(element_prod(weights_, weight_masks()), each_row(input_.rows())) +
                      element_prod(bias_, bias_masks());
    ext::tie(sums_.rows(), output_.rows()) =
        std::tuple(stack_rows(sums), stack_rows(function_.value(sums)));
    stage_ = stage::forward_done;
    return output_.lend();
  }

  /// Takes the gradient of the loss with respect to the last outputs.
  template <expr::array_operand Gradient>
  void backward(const Gradient& output_gradient) {
    require(stage_ != stage::idle, "backward", "forward()");
    const auto slopes = function_.slope(each_row(sums_.rows()), each_row(output_.rows()));
    deltas_.rows() = stack_rows(element_prod(each_row(output_gradient), slopes));
    deltas_.give_up();
    stage_ = stage::backward_done;
  }

  /// The masks of the last forward(), as batches.
  auto weight_masks() const {
    return bernoulli(units(), inputs(), keep_, weight_key_).per_example(input_.examples());
  }
  auto bias_masks() const {
    return bernoulli(units(), keep_, bias_key_).per_example(input_.examples());
  }

  /// Gradients of the loss, as expressions that last until the next forward() or backward(). The
  /// first two are summed over the examples.
  auto weight_gradient() const {
    const auto d = deltas("weight_gradient");
    return sum_over_batch(element_prod(weight_masks(), outer_prod(d, each_row(input_.rows()))));
  }
  auto bias_gradient() const {
    return sum_over_batch(element_prod(bias_masks(), deltas("bias_gradient")));
  }
  /// This one reads the weights, so update() and weights() end it too. They say so by giving up
  /// the sums, which nothing outside the layer reads.
  auto input_gradient() const {
    const auto d = deltas("input_gradient");
    const expr::node_of<matrix<T>> weights(
        sums_.claim(), bridge::array_of(has_weights_of_pass_ ? weights_of_pass_ : weights_));
    return stack_rows(prod(trans(element_prod(weights, weight_masks())), d));
  }

  /// A step of plain gradient descent, which ends the pass.
  void update(double rate) {
    require(stage_ == stage::backward_done, "update", "backward()");
    weights_ -= rate * weight_gradient();
    bias_ -= rate * bias_gradient();
    sums_.give_up();
    stage_ = stage::idle;
  }

  /// The outputs averaged over masks, as an expression. Each unit's sum is taken to be normal, with
  /// the mean and the variance that the masks give it. One draw gives f(mean).
  template <expr::array_operand Batch>
  auto infer(const Batch& batch, std::size_t draws = 100) {
    examples_in("infer", lazy(batch).domain());
    if (draws == 0) throw argument_error("infer: draws must be at least 1, not 0");
    const bool is_random = keep_ > 0 && keep_ < 1 && draws > 1;
    const auto x = each_row(cast<T>(batch));
    const auto a = lazy(weights_);
    const auto y = lazy(bias_);
    const auto mean = where(keep_ > 0, keep_ * (prod(a, x) + y), 0);
    const auto variance = keep_ * (1 - keep_) * (prod(element_prod(a, a), x * x) + y * y);
    const auto deviation = where(is_random, element_sqrt(variance), 0);

    const vector<T>& normals = normals_for(is_random ? draws : 1);
    return stack_rows(row_mean(function_.value(as_column(mean) + outer_prod(deviation, normals))));
  }

  void migrate_with(migration& move) {
    move.add(weights_, weights_of_pass_, bias_, input_, sums_, output_, deltas_, normals_);
  }

 private:
  enum class stage { idle, forward_done, backward_done };

  static void require(bool in_order, std::string_view operation, std::string_view needed) {
    if (!in_order) {
      throw argument_error(
          runtime::concat(operation, ": call ", needed, " first; update() ends a pass"));
    }
  }

  bridge::context_pointer context() const { return bridge::array_of(weights_).context; }

  std::size_t examples_in(std::string_view operation, const bridge::domain& batch) const {
    bridge::common_context(operation, context(), batch.context);
    if (batch.shape.dimensions != codegen::matrix_dimensions ||
        batch.shape[codegen::column] != inputs()) {
      throw shape_error(runtime::concat(operation, ": the layer needs a row of ", inputs(),
                                        " inputs per example, not ", describe(batch.shape)));
    }
    return batch.shape[codegen::row];
  }

  auto deltas(std::string_view operation) const {
    require(stage_ == stage::backward_done, operation, "backward()");
    return each_row(deltas_.rows());
  }

  const vector<T>& normals_for(std::size_t draws) {
    if (!normals_ || normals_->size() != draws) {
      const std::vector<double> exact = normal_draws(draws);
      const std::vector<T> rounded(exact.begin(), exact.end());
      normals_.emplace(bridge::storage<codegen::vector_dimensions>(
          bridge::upload_new(rounded.data(), {codegen::shape::vector(draws), context()})));
    }
    return *normals_;
  }

  matrix<T> weights_;
  vector<T> bias_;
  double keep_;
  Activation function_;

  stage stage_ = stage::idle;
  random_key weight_key_, bias_key_;
  batch_buffer<T> input_, sums_, output_, deltas_;
  std::optional<vector<T>> normals_;
  matrix<T> weights_of_pass_;
  bool has_weights_of_pass_ = false;
};

}  // namespace viennacl::ext::nn
