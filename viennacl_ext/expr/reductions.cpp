#include "viennacl_ext/expr/reductions.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {

std::int64_t require_terms(std::string_view operation, const codegen::shape& terms,
                           dimension_set along) {
  const std::size_t count = terms.entries_along(along);
  if (count == 0 && !terms.without(along).empty()) {
    throw shape_error(runtime::concat(operation, ": there are no entries to take it from"));
  }
  return static_cast<std::int64_t>(count);
}

}  // namespace viennacl::ext::expr
