// Linked twice, into plug-ins that each hold the whole library. plugin_host.cpp loads them.

#include <memory>

#include <viennacl_ext/viennacl_ext.hpp>

namespace {

namespace vx = viennacl::ext;

struct work {
  viennacl::vector<float> ones = vx::broadcast(1.F, 3);
  vx::any_vector<float> begun = vx::lazy(ones) + 2;
};

}  // namespace

extern "C" void* begin_work() {
  vx::use_device();
  return new work;
}

/// False unless both host numbers are used, and a change to the container is seen.
extern "C" bool finish_work(void* given) {
  const std::unique_ptr<work> taken(static_cast<work*>(given));
  vx::use_device();
  // One of these is this plug-in's nth host number, as the 2 was the other's.
  for (int tries = 0; tries < 10; ++tries) {
    if (vx::to_eigen(taken->begun * 100)[0] != 300) return false;
  }
  taken->ones.resize(500);
  try {
    vx::to_eigen(taken->begun);
    return false;
  } catch (const vx::argument_error&) {
    return true;
  }
}
