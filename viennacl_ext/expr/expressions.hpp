#pragma once

#include "viennacl_ext/expr/assignment.hpp"
#include "viennacl_ext/expr/batch.hpp"
#include "viennacl_ext/expr/bernoulli.hpp"
#include "viennacl_ext/expr/functions.hpp"
#include "viennacl_ext/expr/products.hpp"
#include "viennacl_ext/expr/stock_expressions.hpp"
#include "viennacl_ext/runtime/error.hpp"

/// The whole expression language, joined to ViennaCL's overloads of the same names.
namespace viennacl {

using ext::operator+, ext::operator-, ext::operator*, ext::operator/;
using ext::operator+=, ext::operator-=;
using ext::operator==, ext::operator!=, ext::operator<, ext::operator<=, ext::operator>,
    ext::operator>=;
using ext::operator&&, ext::operator||, ext::operator!;
using ext::trans;

namespace linalg {

using ext::element_abs, ext::element_div, ext::element_pow, ext::element_prod;
using ext::outer_prod, ext::prod;
#define VIENNACL_EXT_USING(NAME, KIND) using ext::element_##NAME;
VIENNACL_EXT_FOR_EACH_MATH_FUNCTION(VIENNACL_EXT_USING)
#undef VIENNACL_EXT_USING

}  // namespace linalg
}  // namespace viennacl
