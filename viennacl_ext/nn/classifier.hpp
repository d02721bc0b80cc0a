#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "viennacl_ext/nn/dataset.hpp"

namespace viennacl::ext {
class migration;
}

namespace viennacl::ext::nn {

struct training_options {
  std::size_t hidden_units = 128;
  double keep = 0.5;
  double rate = 0.2;
  std::size_t batch_size = 32;
  std::size_t epochs = 60;
  std::uint64_t seed = 0;
  /// Called with the number of epochs done.
  std::function<void(std::size_t)> progress = nullptr;
};

/// A DropConnect layer of tanh units under a dense softmax layer, in float.
class classifier {
 public:
  /// Trains on the current device, by stochastic gradient descent on the mean cross-entropy.
  classifier(const dataset& training, const training_options& options);
  classifier(classifier&&) noexcept;
  classifier& operator=(classifier&&) noexcept;
  ~classifier();

  /// The likeliest class of each example, given its unscaled features.
  std::vector<std::size_t> predict(std::span<const double> values);

  void migrate_with(migration& move);

 private:
  struct network;

  feature_scaling scaling_;
  std::unique_ptr<network> network_;
};

}  // namespace viennacl::ext::nn
