// The members of ViennaCL's containers that scale integers by a floating number, which they would
// convert to the integers' type. Our operators outrank them unless the container is passed as its
// base class. Their results cannot be our expressions, so they refuse to lose a fraction.

// Programs in every build type get these members, so they keep ViennaCL's assertions.
#undef NDEBUG

#include <cmath>
#include <limits>

#include "viennacl_ext/bridge/viennacl.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl {
namespace {

[[noreturn]] void throw_lost_fraction(const char* operation, double scalar) {
  throw ext::argument_error(ext::runtime::concat(
      "operator", operation, ": ViennaCL would work with ", scalar,
      " in the integers of a vector_base or a matrix_base; put vx::lazy around that operand"));
}

template <class T>
long as_whole(const char* operation, double scalar) {
  using limits = std::numeric_limits<T>;
  if (scalar != std::trunc(scalar) || scalar < static_cast<double>(limits::lowest()) ||
      scalar >= std::ldexp(1, std::min(limits::digits, 63))) {
    throw_lost_fraction(operation, scalar);
  }
  return static_cast<long>(scalar);
}

}  // namespace

#define VIENNACL_EXT_DEFINE_SCALINGS_BY(T, F)                                                   \
  template <>                                                                                   \
  vector_base<T>& vector_base<T>::operator*=(F scalar) {                                        \
    return *this *= as_whole<T>("*=", scalar);                                                  \
  }                                                                                             \
  template <>                                                                                   \
  vector_base<T>& vector_base<T>::operator/=(F scalar) {                                        \
    return *this /= as_whole<T>("/=", scalar);                                                  \
  }                                                                                             \
  template <>                                                                                   \
  matrix_base<T>& matrix_base<T>::operator*=(F scalar) {                                        \
    return *this *= as_whole<T>("*=", scalar);                                                  \
  }                                                                                             \
  template <>                                                                                   \
  matrix_base<T>& matrix_base<T>::operator/=(F scalar) {                                        \
    return *this /= as_whole<T>("/=", scalar);                                                  \
  }                                                                                             \
  template <>                                                                                   \
  vector_expression<const vector_base<T>, const T, op_mult> vector_base<T>::operator*(F scalar) \
      const {                                                                                   \
    return *this * as_whole<T>("*", scalar);                                                    \
  }                                                                                             \
  template <>                                                                                   \
  vector_expression<const vector_base<T>, const T, op_div> vector_base<T>::operator/(F scalar)  \
      const {                                                                                   \
    throw_lost_fraction("/", scalar);                                                           \
  }
#define VIENNACL_EXT_DEFINE_SCALINGS(T) \
  VIENNACL_EXT_DEFINE_SCALINGS_BY(T, float) VIENNACL_EXT_DEFINE_SCALINGS_BY(T, double)
VIENNACL_EXT_FOR_EACH_STOCK_INTEGER(VIENNACL_EXT_DEFINE_SCALINGS)

}  // namespace viennacl
