// Ends with containers, caches and work still alive: by returning or, given an argument, by exit().

#include <cstdlib>
#include <iostream>
#include <memory>
#include <thread>

#include <viennacl_ext/primitives.hpp>

namespace {

namespace vx = viennacl::ext;

viennacl::vector<int> global_numbers;
viennacl::vector<bool> global_mask;
std::unique_ptr<vx::list<int>> global_list;

std::int64_t checksum() { return vx::sum(vx::inclusive_scan(global_numbers)); }

/// Runs statements after the main thread's own objects are gone.
struct last_report {
  ~last_report() {
    try {
      std::cout << (checksum() == expected ? "the same at exit" : "another at exit") << std::endl;
      global_numbers = vx::lazy(global_numbers) * 3;  // a kernel that is yet to be built
    } catch (const std::exception& failure) {
      std::cerr << failure.what() << '\n';
    }
  }

  std::int64_t expected = checksum();
};

}  // namespace

int main(int argc, char** /*argv*/) try {
  vx::use_device();
  global_numbers = vx::indices(1000);
  global_mask = vx::lazy(global_numbers) > 500;
  global_list = std::make_unique<vx::list<int>>(vx::nonzero(global_mask));
  std::jthread(checksum).join();
  static const last_report report;

  viennacl::vector<float> busy = vx::broadcast(1.F, 1 << 20);
  for (int step = 0; step < 100; ++step) busy = element_sin(vx::lazy(busy));
  if (argc > 1) std::exit(0);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
