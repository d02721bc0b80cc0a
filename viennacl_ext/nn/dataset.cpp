#include "viennacl_ext/nn/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::nn {

using runtime::concat;

dataset dataset::subset(std::span<const std::size_t> chosen) const {
  dataset part{features, classes, {}, {}};
  for (const std::size_t example : chosen) {
    part.labels.push_back(labels.at(example));
    const auto row = std::span(values).subspan(example * features, features);
    part.values.insert(part.values.end(), row.begin(), row.end());
  }
  return part;
}

data_split hold_out(const dataset& data, std::size_t test_examples) {
  const std::size_t total = data.examples();
  if (test_examples >= total) {
    throw argument_error(concat("hold_out: ", test_examples, " test rows leave none of the ", total,
                                " for training"));
  }
  std::vector<std::size_t> runs = data.labels;
  runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
  data_split split;
  split.spread = runs.size() <= data.classes;
  for (std::size_t example = 0; example < total; ++example) {
    const bool held_out =
        split.spread ? (example + 1) * test_examples / total > example * test_examples / total
                     : example >= total - test_examples;
    (held_out ? split.test : split.training).push_back(example);
  }
  return split;
}

feature_scaling::feature_scaling(const dataset& fitted) {
  for (std::size_t feature = 0; feature < fitted.features; ++feature) {
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
    double mean = 0;
    for (std::size_t example = 0; example < fitted.examples(); ++example) {
      const double value = fitted.values[example * fitted.features + feature];
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
      mean += value / static_cast<double>(fitted.examples());
    }
    centres_.push_back(mean);
    half_ranges_.push_back(highest / 2 - lowest / 2);
  }
}

std::vector<float> feature_scaling::operator()(std::span<const double> values) const {
  std::vector<float> scaled(values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::size_t feature = index % features();
    // Training learns nothing about a constant feature, so it must not sway a prediction.
    if (half_ranges_[feature] == 0 && std::isfinite(values[index])) continue;
    const double value = (values[index] - centres_[feature]) / half_ranges_[feature];
    // Inference squares its inputs.
    if (!(value * value < std::numeric_limits<float>::max())) {
      throw argument_error(concat("scaling: feature ", feature + 1, " of example ",
                                  index / features() + 1, " is ", values[index],
                                  ", too far from the training values"));
    }
    scaled[index] = static_cast<float>(value);
  }
  return scaled;
}

}  // namespace viennacl::ext::nn
