// One computation that moves from device to device.

#include <iostream>

#include <viennacl_ext/viennacl_ext.hpp>

namespace vx = viennacl::ext;
using namespace viennacl::linalg;

int main() try {
  vx::use_device();
  viennacl::matrix<float> A = vx::uniform(200, 200, {.seed = 1});
  viennacl::vector<float> x = vx::broadcast(1, 200);
  viennacl::scalar<float> eigenvalue;

  // Power iteration. The scalar stays on the device, so the host waits only to print it.
  for (const vx::device& device : vx::devices()) {
    vx::use_device(device);                 // New containers go here from now on,
    vx::migrate(device, A, x, eigenvalue);  // and these follow with their contents.
    for (int step = 0; step < 10; ++step) {
      x = prod(vx::lazy(A), x);
      eigenvalue = vx::norm_2(x);
      x /= vx::lazy(eigenvalue);
    }
    std::cout << device << ": " << eigenvalue << '\n';
  }
  const float residual = norm_inf(prod(vx::lazy(A), x) - vx::lazy(x) * eigenvalue);
  return residual < 1e-3 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
