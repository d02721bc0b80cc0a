#include "viennacl_ext/bridge/bit_containers.hpp"

#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext::bridge {

context_pointer opencl_context_of(const viennacl::context& context) {
  if (context.memory_type() != OPENCL_MEMORY) {
    throw context_error("creating a mask: a bit-packed container needs an OpenCL context");
  }
  return &context.opencl_context();
}

}  // namespace viennacl::ext::bridge
