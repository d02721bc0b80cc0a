#include <cmath>

#include "support/testing.hpp"

namespace {

/// Ordinary values with huge, tiny and special ones between them: drivers' vector functions can
/// let one lane disturb another.
template <class T>
Eigen::VectorX<T> hostile_values() {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<T> unit(-1, 1);
  Eigen::VectorX<T> values(20000);
  for (T& value : values) {
    const T u = unit(random);
    const std::array<T, 10> choices{
        u,           u, u, 30 * u, 800 * u, std::exp(80 * u), -std::exp(80 * u), 0, u * infinity,
        not_a_number};
    // The second half has no huge values, so whole packets of it take any faster path.
    const bool moderate = &value - values.data() > values.size() / 2;
    value = moderate ? std::exp(11 * u) * unit(random) : choices[random() % choices.size()];
  }
  return values;
}

/// OpenCL allows pow, erf and erfc 16 units in the last place, and the others fewer.
template <class T>
bool within_opencl_accuracy(T value, T exact, T least_magnitude) {
  using limits = std::numeric_limits<T>;
  if (!std::isfinite(exact)) return value == exact || (std::isnan(value) && std::isnan(exact));
  return std::abs(value - exact) <=
         16 * limits::epsilon() * std::max(std::abs(exact), least_magnitude) + limits::min();
}

}  // namespace

TEMPLATE_TEST_CASE("the math functions agree with the host's", "[expr]", float, double) {
  using T = TestType;
  const Eigen::VectorX<T> x = hostile_values<T>();
  const auto X = vx::lazy(vx::to_device(x));
  const auto check = [&](const char* name, const viennacl::vector<T>& results,
                         double (*exact)(double)) {
    const Eigen::VectorX<T> values = vx::to_eigen(results);
    int wrong = 0;
    for (Eigen::Index index = 0; index < x.size(); ++index) {
      // It promises nothing for lgamma, whose terms cancel near its negative roots.
      const T least = std::string_view(name) == "lgamma" && x[index] < 0 ? 1 : 0;
      if (!within_opencl_accuracy(values[index], static_cast<T>(exact(x[index])), least)) ++wrong;
    }
    CAPTURE(name);
    CHECK(wrong == 0);
  };
#define CHECK_FUNCTION(NAME, KIND) \
  check(#NAME, element_##NAME(X), [](double value) { return std::NAME(value); });
  VIENNACL_EXT_FOR_EACH_STOCK_FUNCTION(CHECK_FUNCTION)
  VIENNACL_EXT_FOR_EACH_ADDED_FUNCTION(CHECK_FUNCTION)
  check("root", element_pow(X, 2.5), [](double value) { return std::pow(value, 2.5); });
  check("cube", element_pow(X, 3.0), [](double value) { return std::pow(value, 3.0); });
}
