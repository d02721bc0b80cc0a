#pragma once

#include <cstddef>
#include <cstdint>

#include "viennacl_ext/asset/host_forms.hpp"
#include "viennacl_ext/asset/kernel_functions.hpp"
#include "viennacl_ext/expr/array_function.hpp"
#include "viennacl_ext/expr/expressions.hpp"

/// What ASSET's array functions share.
namespace viennacl::ext::asset {

inline auto size_operand(std::size_t size) { return lazy(static_cast<std::int64_t>(size)); }

template <class Operand>
using probability_of = typename expr::node_of<Operand>::value_type;

template <class Operand>
concept probability_matrix = expr::array_operand<Operand> && expr::node_of<Operand>::dimensions ==
                             codegen::matrix_dimensions&& is_floating(expr::node_of<Operand>::type);

}  // namespace viennacl::ext::asset
