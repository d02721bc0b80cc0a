#include "viennacl_ext/nn/classifier.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "viennacl_ext/nn/dropconnect.hpp"
#include "viennacl_ext/nn/softmax.hpp"
#include "viennacl_ext/runtime/capacity.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext::nn {
namespace {

using codegen::shape;
using runtime::concat;

/// Examples go to the device in chunks of about this many, so a data set need not fit there.
constexpr std::size_t chunk_examples = 4096;

matrix<float> upload_rows(std::span<const float> values, std::size_t columns,
                          bridge::context_pointer context) {
  return bridge::storage<codegen::matrix_dimensions>(bridge::upload_new(
      values.data(), {shape::matrix(values.size() / columns, columns), context}));
}

template <class Activation>
dropconnect<float, Activation> random_layer(std::size_t units, std::size_t inputs, double keep,
                                            std::mt19937_64& random) {
  std::normal_distribution<float> normal(0, 1 / std::sqrt(static_cast<float>(inputs)));
  std::vector<float> weights(units * inputs);
  std::ranges::generate(weights, [&] { return normal(random); });
  const vector<float> bias = bridge::storage<codegen::vector_dimensions>(bridge::allocate(
      codegen::element_type::f32, {shape::vector(units)}, true, bridge::contents::zero));
  return {upload_rows(weights, inputs, nullptr), bias, keep};
}

/// Drawing the weights of a network that cannot fit would take a long time first.
void require_room(const dataset& training, const training_options& options) {
  const auto padded = [](std::size_t side) {
    return 128 * std::ceil(static_cast<double>(side) / 128);
  };
  const double hidden = padded(options.hidden_units), features = padded(training.features);
  const double classes = padded(training.classes);
  const double batch = padded(std::min(options.batch_size, training.examples()));
  const double bytes =
      sizeof(float) * ((hidden + batch) * (features + classes) + 3 * batch * hidden);
  const std::string what = concat("classifier: ", options.hidden_units, " hidden units");
  const device& target = bridge::queue_of(bridge::context_or_current(nullptr)).device();
  runtime::require_device_memory(what, target, bytes,
                                 sizeof(float) * hidden * std::max({features, classes, batch}));
  runtime::require_host_memory(
      what, target.shares_host_memory ? bytes
                                      : sizeof(float) * static_cast<double>(options.hidden_units) *
                                            static_cast<double>(training.features));
}

const dataset& checked(const dataset& training, const training_options& options) {
  const auto require = [](bool holds, const auto&... message) {
    if (!holds) throw argument_error(concat("classifier: ", message...));
  };
  require(training.examples() > 0 && training.features > 0, "training needs examples and features");
  require(training.values.size() == training.examples() * training.features, training.values.size(),
          " values do not make ", training.examples(), " examples of ", training.features,
          " features");
  require(training.classes >= 2, "training needs at least 2 classes, not ", training.classes);
  const std::size_t last_label = std::ranges::max(training.labels);
  require(last_label < training.classes, "label ", last_label, " is not one of ", training.classes,
          " classes");
  require(options.hidden_units > 0 && options.batch_size > 0,
          "the hidden units and the batch size must be positive");
  require(options.rate > 0 && std::isfinite(options.rate), "the rate must be positive, not ",
          options.rate);
  require_room(training, options);
  return training;
}

}  // namespace

struct classifier::network {
  dropconnect<float, tanh> hidden;
  dropconnect<float, identity> scores;

  bridge::context_pointer context() const { return bridge::array_of(hidden.weights()).context; }

  /// One pass over examples whose rows hold the features and then the one-hot label.
  void descend(const matrix<float>& examples, const training_options& options, key_sequence& keys) {
    const range features(0, hidden.inputs());
    const range labels(hidden.inputs(), examples.size2());
    for (std::size_t first = 0; first < examples.size1(); first += options.batch_size) {
      const range batch(first, first + std::min(options.batch_size, examples.size1() - first));
      const auto outputs =
          scores.forward(hidden.forward(project(examples, batch, features), keys), keys);
      scores.backward((softmax(outputs) - project(examples, batch, labels)) /
                      static_cast<float>(batch.size()));
      hidden.backward(scores.input_gradient());
      scores.update(options.rate);
      hidden.update(options.rate);
    }
  }
};

classifier::classifier(const dataset& training, const training_options& options)
    : scaling_(checked(training, options)) {
  const std::size_t features = training.features;
  std::mt19937_64 random(options.seed);
  network_.reset(
      new network{random_layer<tanh>(options.hidden_units, features, options.keep, random),
                  random_layer<identity>(training.classes, options.hidden_units, 1, random)});

  const std::vector<float> scaled = scaling_(training.values);
  const std::size_t width = features + training.classes;
  const std::size_t chunk = codegen::round_up(chunk_examples, options.batch_size);
  std::vector<std::size_t> order(training.examples());
  std::iota(order.begin(), order.end(), 0);
  key_sequence keys({.seed = options.seed});
  std::vector<float> rows;
  for (std::size_t epoch = 0; epoch < options.epochs; ++epoch) {
    std::ranges::shuffle(order, random);
    for (std::size_t first = 0; first < order.size(); first += chunk) {
      const std::size_t count = std::min(chunk, order.size() - first);
      rows.assign(count * width, 0);
      for (std::size_t index = 0; index < count; ++index) {
        const std::size_t example = order[first + index];
        std::copy_n(&scaled[example * features], features, &rows[index * width]);
        rows[index * width + features + training.labels[example]] = 1;
      }
      network_->descend(upload_rows(rows, width, network_->context()), options, keys);
      bridge::queue_of(*network_->context())
          .finish();  // Or the chunks would pile up on the device.
    }
    if (options.progress) options.progress(epoch + 1);
  }
}

classifier::classifier(classifier&&) noexcept = default;
classifier& classifier::operator=(classifier&&) noexcept = default;
classifier::~classifier() = default;

std::vector<std::size_t> classifier::predict(std::span<const double> values) {
  const std::size_t features = scaling_.features();
  const std::size_t classes = network_->scores.units();
  if (values.size() % features != 0) {
    throw shape_error(concat("predict: ", values.size(), " values are not whole examples of ",
                             features, " features"));
  }
  const std::vector<float> scaled = scaling_(values);
  std::vector<std::size_t> predictions;
  for (std::span rest(scaled); !rest.empty();) {
    const auto chunk = rest.first(std::min(rest.size(), chunk_examples * features));
    rest = rest.subspan(chunk.size());
    const matrix<float> hidden =
        network_->hidden.infer(upload_rows(chunk, features, network_->context()));
    const matrix<float> device_scores = network_->scores.infer(hidden);
    std::vector<float> scores(device_scores.size1() * classes);
    bridge::download(bridge::array_of(device_scores), scores.data(), {classes});
    if (!std::ranges::all_of(scores, [](float score) { return std::isfinite(score); })) {
      throw argument_error("predict: a score is not finite, so training diverged; lower the rate");
    }
    for (std::size_t first = 0; first < scores.size(); first += classes) {
      const auto example = std::span(scores).subspan(first, classes);
      predictions.push_back(
          static_cast<std::size_t>(std::ranges::max_element(example) - example.begin()));
    }
  }
  return predictions;
}

void classifier::migrate_with(migration& move) { move.add(network_->hidden, network_->scores); }

}  // namespace viennacl::ext::nn
