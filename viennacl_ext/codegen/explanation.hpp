#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "viennacl_ext/codegen/signature.hpp"
#include "viennacl_ext/runtime/device.hpp"

namespace viennacl::ext {

/// What evaluating an expression would do. Streams as a summary followed by the source.
struct explanation {
  struct kernel {
    std::string skeleton;
    std::size_t launches = 0;
    std::size_t groups = 0;
    std::size_t group_size = 0;
    std::string source;
  };

  std::string device;
  std::vector<std::string> routines;  ///< their own kernels are not counted below
  std::vector<kernel> kernels;
  std::size_t launches = 0;
  std::size_t temporaries = 0;  ///< pooled buffers, partial totals among them
  std::size_t temporary_bytes = 0;
  std::size_t bytes_read = 0;  ///< each array counted once per kernel
  std::size_t bytes_written = 0;
};

std::ostream& operator<<(std::ostream& out, const explanation& shown);

namespace codegen {
/// Builds, allocates and launches nothing.
explanation explain(const device& target, const signature& statement, const operand_list& operands);
}  // namespace codegen

}  // namespace viennacl::ext
