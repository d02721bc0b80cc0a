// Minimises the Branin function in 60 evaluations, four at a time, from ten different starts.

#include <cmath>
#include <iostream>
#include <numbers>
#include <random>

#include <viennacl_ext/bayesopt.hpp>

namespace vx = viennacl::ext;
namespace bo = vx::bayesopt;

namespace {

constexpr double branin_minimum = 5 / (4 * std::numbers::pi);

double branin(double x, double y) {
  using std::numbers::pi;
  return std::pow(y - 5.1 / (4 * pi * pi) * x * x + 5 / pi * x - 6, 2) +
         10 * (1 - 1 / (8 * pi)) * std::cos(x) + 10;
}

double lowest_found(std::uint64_t seed) {
  constexpr Eigen::Index initial = 8, q = 4, budget = 60;
  Eigen::MatrixXd points(budget, 2);
  Eigen::VectorXd values(budget);
  std::mt19937_64 random(seed);
  for (Eigen::Index row = 0; row < initial; ++row) {
    points(row, 0) = std::uniform_real_distribution(-5.0, 10.0)(random);
    points(row, 1) = std::uniform_real_distribution(0.0, 15.0)(random);
    values[row] = branin(points(row, 0), points(row, 1));
  }
  for (Eigen::Index done = initial; done < budget; done += q) {
    // The table so far is all that it needs: it scales it and fits a Gaussian process.
    const bo::suggestion next =
        bo::suggest(points.topRows(done), values.head(done),
                    {.bounds = {{-5, 10}, {0, 15}}, .q = q, .seed = random()});
    points.middleRows(done, q) = next.points;
    for (Eigen::Index row = done; row < done + q; ++row) {
      values[row] = branin(points(row, 0), points(row, 1));
    }
  }
  return values.minCoeff();
}

}  // namespace

int main() try {
  std::cout << vx::use_device() << '\n';
  int successes = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const double excess = lowest_found(seed) - branin_minimum;
    std::cout << "seed " << seed << ": " << excess << " above the minimum\n";
    if (excess <= 0.01) ++successes;
  }
  std::cout << successes << " of 10 came within 0.01\n";
  return successes >= 9 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
