#pragma once

#include <cstddef>
#include <vector>

#include "viennacl_ext/asset/binning.hpp"
#include "viennacl_ext/asset/operands.hpp"

namespace viennacl::ext::asset {

/// For each neuron, its rate in Hz at each bin or sample.
using rate_rows = std::vector<std::vector<double>>;

/// The bins in a kernel. Throws an argument_error unless the window has that many, and at least
/// one.
std::size_t kernel_bins(const bin_grid& grid, double kernel_width);

/// Reads regularly sampled rates, whose first sample is at `origin`, at each bin's left edge.
rate_rows sampled_rates(const rate_rows& signal, double origin, double step, const bin_grid& grid);

/// Throws unless there is a finite rate of 0 or more for each neuron and bin.
void require_rates(const rate_rows& rates, std::size_t neurons, std::size_t bins);

template <class T>
struct rate_rule {
  static constexpr std::string_view name = "estimated_rates";
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

  static const auto& function(bool /*runs*/) { return specialised(kernel_function::rate); }
  auto on_host(const codegen::shape& shape, const auto& fired, const auto&... /*rest*/) const {
    return plain::bounded<T>(shape, 4 * std::numeric_limits<T>::epsilon(), [&](double side) {
      return plain::rates(plain::moved(fired, side), width, seconds);
    });
  }

  std::size_t width;
  double seconds;
};

/// Rates in Hz: the share of the bins around each in which the neuron fires, over the bin size.
template <class T = double, expr::array_operand Fired>
auto estimated_rates(const Fired& fired, const bin_grid& grid, double kernel_width = 0.1) {
  const auto ones = cast<T>(as_mask(fired));
  const std::size_t neurons = ones.size1();
  bridge::require_same_shape("estimated_rates", codegen::shape::matrix(neurons, grid.bins()),
                             ones.shape());
  const std::size_t width = kernel_bins(grid, kernel_width);
  const double seconds = static_cast<double>(width) * grid.bin_size();
  return expr::array_function(rate_rule<T>{width, seconds}, expr::whole(ones),
                              as_column(indices(neurons)), as_row(indices(grid.bins())),
                              size_operand(neurons), size_operand(grid.bins()), size_operand(width),
                              lazy(static_cast<T>(seconds)));
}

/// The probability that a Poisson neuron fires in a bin.
template <probability_matrix Rates>
auto firing_probabilities(const Rates& rates, double bin_size) {
  return -element_expm1(lazy(rates) * -bin_size);
}

}  // namespace viennacl::ext::asset
