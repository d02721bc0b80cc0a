#include "viennacl_ext/bridge/bit_containers.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {

context_pointer opencl_context_of(std::string_view operation, const viennacl::context& context) {
  if (context.memory_type() != OPENCL_MEMORY) {
    throw context_error(
        runtime::concat(operation, ": an OpenCL context is needed, not one of main memory"));
  }
  return &context.opencl_context();
}

}  // namespace viennacl::ext::bridge
