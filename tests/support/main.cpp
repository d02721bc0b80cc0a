#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#include <cstdlib>
#include <iostream>

#include "viennacl_ext/bridge/context.hpp"

int main(int argc, char** argv) try {
  if (!viennacl::ext::devices().empty()) std::cerr << viennacl::ext::use_device() << '\n';
  const int status = Catch::Session().run(argc, argv);
  if (std::getenv("OCLGRIND_DATA_RACES") == nullptr) return status;
  // Under Oclgrind, ViennaCL's static destructors abort any program.
  std::cout.flush();
  std::_Exit(status);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
