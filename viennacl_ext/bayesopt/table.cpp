#include "viennacl_ext/bayesopt/table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bayesopt {
namespace {

using codegen::element_type;
using runtime::concat;

bool is_finite_as(element_type type, double value) {
  return type == element_type::f32 ? std::abs(value) <= std::numeric_limits<float>::max()
                                   : std::isfinite(value);
}

}  // namespace

void require_finite(std::string_view what, double value, element_type type) {
  if (is_finite_as(type, value)) return;
  throw argument_error(
      concat(what, " is ", value, ", which is ",
             std::isfinite(value) ? "too large for float" : "not a finite number"));
}

void require_finite(std::string_view what, const table& values, element_type type) {
  const auto bad = std::ranges::find_if_not(
      values.entries, [type](double value) { return is_finite_as(type, value); });
  if (bad == values.entries.end()) return;
  const auto at = static_cast<std::size_t>(bad - values.entries.begin());
  require_finite(concat(what, " at (", at / values.columns, ", ", at % values.columns, ")"), *bad,
                 type);
}

void require_positive(std::string_view what, double value, element_type type) {
  require_finite(what, value, type);
  if (value <= 0) throw argument_error(concat(what, " is ", value, ", but must be above 0"));
  if (!is_finite_as(type, 1 / value)) {
    throw argument_error(concat(what, " is ", value, ", which is too small to divide by"));
  }
}

}  // namespace viennacl::ext::bayesopt
