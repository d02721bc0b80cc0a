// Functions of your own, fused like the built-in ones.

#include <cmath>
#include <iostream>

#include <viennacl_ext/viennacl_ext.hpp>

namespace vx = viennacl::ext;
using namespace viennacl::linalg;

// A function of expressions needs nothing special, and runs at full speed.
constexpr auto softplus = [](const auto& x) {
  return element_max(x, 0) + element_log1p(element_exp(-element_abs(x)));
};

// Anything else is OpenCL C for one entry, and the same in C++ for compare().
constexpr auto angle =
    vx::element_function<"atan2($1, $0)">([](auto x, auto y) { return std::atan2(y, x); });

int main() try {
  vx::use_device();
  const auto x = vx::normal(1000, {.seed = 7, .draw = 0});
  const auto y = vx::normal(1000, {.seed = 7, .draw = 1});
  const auto value = softplus(angle(x, y));

  std::cout << "launches " << vx::explain(value).launches << "\nmean " << mean(value) << '\n';
  return vx::compare(value).ok() ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
