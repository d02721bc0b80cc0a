#include "viennacl_ext/codegen/shape.hpp"

#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::codegen {

std::string describe(const shape& described) {
  using runtime::concat;
  std::string text = "a scalar";
  if (described.has(row)) text = concat("a vector of size ", described[row]);
  if (described.has(column)) {
    text = concat("a ", described[row], " x ", described[column], " matrix");
  }
  if (described.has(batch)) text += concat(" for each of ", described[batch], " examples");
  return text;
}

}  // namespace viennacl::ext::codegen
