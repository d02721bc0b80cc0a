#pragma once

#include <cstddef>
#include <vector>

namespace viennacl::ext::nn {

/// Stratified draws of a standard normal: the median of each of `count` equally likely intervals,
/// scaled to a variance of exactly 1. Averages over them converge faster than over random draws,
/// and repeat exactly. A single draw is 0.
std::vector<double> normal_draws(std::size_t count);

}  // namespace viennacl::ext::nn
