// libFuzzer's entry point for the reader that VX_FUZZ_READER names.

#include <cstdint>

#include "io/readers.hpp"
#include "viennacl_ext/runtime/environment.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const readers::reader read =
      readers::by_name().at(viennacl::ext::runtime::environment_variable("VX_FUZZ_READER"));
  readers::check(read, {bytes, bytes + size});
  return 0;
}
