// Runs one statement, checks its result, and prints where its kernels came from.

#include <cstdlib>
#include <iostream>

#include "viennacl_ext/viennacl_ext.hpp"

namespace vx = viennacl::ext;

int main() try {
  vx::use_device();
  const Eigen::VectorXi values = Eigen::VectorXi::LinSpaced(100, 0, 99);
  const auto x = vx::to_device(values);
  const bool is_right = vx::to_eigen(vx::lazy(x) * 3) == values * 3;
  const vx::counters used = vx::statistics();
  std::cout << "builds " << used.builds << " loads " << used.cache_loads << std::endl;
  // Under Oclgrind, ViennaCL's static destructors abort any program.
  std::_Exit(is_right ? 0 : 1);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
