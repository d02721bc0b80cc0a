// Does what its argument names, for process.sh.

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>
#include <thread>

#include <viennacl_ext/viennacl_ext.hpp>

namespace {

namespace vx = viennacl::ext;

void gather_out_of_range() {
  const viennacl::vector<int> picked = vx::gather(vx::indices(3), vx::indices(3) + 5);
}

struct last_words {
  ~last_words() {
    if (gathers) gather_out_of_range();
    std::cout << "static objects ended\n";
  }
  bool gathers = false;
};

/// The child must be able to exit, and must be told that it cannot compute.
int fork_while_busy() {
  viennacl::vector<float> x = vx::broadcast(1.F, 1 << 20);
  for (int step = 0; step < 100; ++step) x = element_sin(vx::lazy(x));
  if (fork() == 0) {
    alarm(60);
    try {
      vx::finish();
    } catch (const vx::device_error& refusal) {
      std::cout << refusal.what() << '\n';
    }
    std::exit(0);
  }
  int status = 1;
  wait(&status);
  return status == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view task = argc > 1 ? argv[1] : "";
  vx::use_device();
  if (task == "fork") return fork_while_busy();

  vx::finish();
  static last_words last;
  last.gathers = task == "fault-at-exit";
  if (task == "fault") gather_out_of_range();
  if (task == "fault-in-thread") {
    std::jthread([] {
      gather_out_of_range();
      std::exit(0);
    });
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 2;
}
