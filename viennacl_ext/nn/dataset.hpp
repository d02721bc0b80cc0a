#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace viennacl::ext::nn {

/// Examples for a classifier, on the host.
struct dataset {
  std::size_t features = 0;
  std::size_t classes = 0;
  std::vector<double> values;       ///< example by example
  std::vector<std::size_t> labels;  ///< each below `classes`

  std::size_t examples() const { return labels.size(); }
  dataset subset(std::span<const std::size_t> chosen) const;
};

struct data_split {
  std::vector<std::size_t> training, test;
  bool spread = false;
};

/// Holds out the last `test_examples`. If the examples are grouped by class, that would test on
/// classes that training lacks, so they are then spread evenly over the whole set.
data_split hold_out(const dataset& data, std::size_t test_examples);

/// Centres each feature of the data that it was fitted to, and scales it to a range of 2.
class feature_scaling {
 public:
  explicit feature_scaling(const dataset& fitted);
  /// Throws if a scaled value does not fit a float.
  std::vector<float> operator()(std::span<const double> values) const;
  std::size_t features() const { return centres_.size(); }

 private:
  std::vector<double> centres_, half_ranges_;
};

}  // namespace viennacl::ext::nn
