#include "viennacl_ext/nn/dataset.hpp"

#include "support/testing.hpp"
#include "viennacl_ext/nn/classifier.hpp"

namespace nn = vx::nn;
using indices = std::vector<std::size_t>;

TEST_CASE("the last rows are held out, unless the rows are grouped by class", "[nn]") {
  nn::dataset data{1, 2, std::vector<double>(8), {0, 1, 0, 1, 0, 1, 0, 1}};
  CHECK(nn::hold_out(data, 2).test == indices{6, 7});
  data.labels = {0, 0, 0, 0, 1, 1, 1, 1};
  CHECK(nn::hold_out(data, 2).test == indices{3, 7});
  CHECK(nn::hold_out(data, 2).training == indices{0, 1, 2, 4, 5, 6});
  CHECK_THROWS_WITH(nn::hold_out(data, 8), mentions("leave none of the 8"));
}

TEST_CASE("features are scaled by the training rows", "[nn]") {
  const nn::feature_scaling scaling({2, 2, {1e9, 5, 3e9, 5}, {0, 1}});
  CHECK(scaling(std::vector{1e9, 5.0, 4e9, 77.0}) == std::vector{-1.F, 0.F, 2.F, 0.F});
  CHECK_THROWS_WITH(scaling(std::vector{1e300, 5.0}), mentions("feature 1 of example 1 is 1e+300"));
}

TEST_CASE("a classifier refuses what it cannot train on", "[nn]") {
  const nn::dataset data{1, 2, {0, 1}, {0, 1}};
  CHECK_THROWS_WITH(nn::classifier({1, 1, {0}, {0}}, {}), mentions("at least 2 classes"));
  CHECK_THROWS_WITH(nn::classifier({1, 2, {0}, {2}}, {}), mentions("label 2"));
  CHECK_THROWS_AS(nn::classifier({2, 2, {0}, {1}}, {}), vx::argument_error);
  CHECK_THROWS_AS(nn::classifier(data, {.batch_size = 0}), vx::argument_error);
  CHECK_THROWS_AS(nn::classifier(data, {.rate = -1}), vx::argument_error);
}
