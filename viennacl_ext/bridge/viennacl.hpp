#pragma once

#ifndef VIENNACL_WITH_OPENCL
#error \
    "viennacl_ext needs VIENNACL_WITH_OPENCL in every file: link the viennacl_ext::viennacl_ext target."
#endif

#include "viennacl_ext/runtime/opencl.hpp"

#include <viennacl/linalg/prod.hpp>
#include <viennacl/matrix.hpp>
#include <viennacl/matrix_proxy.hpp>
#include <viennacl/vector.hpp>
#include <viennacl/vector_proxy.hpp>

// ViennaCL has no OpenCL names for these, so even a vector<std::int8_t> would not compile.
namespace viennacl::ocl {
template <>
struct type_to_string<signed char> : type_to_string<char> {};
template <>
struct type_to_string<long long> : type_to_string<long> {};
template <>
struct type_to_string<unsigned long long> : type_to_string<unsigned long> {};
}  // namespace viennacl::ocl

// The element types for which all of ViennaCL compiles, and then those too.
// clang-format off
#define VIENNACL_EXT_FOR_EACH_STOCK_INTEGER(APPLY)                    \
  APPLY(char) APPLY(unsigned char) APPLY(short) APPLY(unsigned short) \
  APPLY(int) APPLY(unsigned) APPLY(long) APPLY(unsigned long)
#define VIENNACL_EXT_FOR_EACH_STOCK_NUMBER(APPLY) \
  VIENNACL_EXT_FOR_EACH_STOCK_INTEGER(APPLY) APPLY(float) APPLY(double)
#define VIENNACL_EXT_FOR_EACH_NUMBER(APPLY) \
  VIENNACL_EXT_FOR_EACH_STOCK_NUMBER(APPLY) APPLY(signed char) APPLY(long long) APPLY(unsigned long long)
// clang-format on
