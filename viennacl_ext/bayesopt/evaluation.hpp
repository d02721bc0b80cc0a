#pragma once

#include <array>
#include <string_view>

#include "viennacl_ext/bayesopt/problem.hpp"

/// Runs a problem's kernels, for the nodes of improvement.hpp.
namespace viennacl::ext::bayesopt {

/// By bayesopt::output. Those that are null are not wanted.
using output_arrays = std::array<bridge::array*, 4>;

/// One pass. The targets have the problem's type; unshaped ones are allocated.
void evaluate(const problem& posed, const output_arrays& targets);
void evaluate(const problem& posed, output wanted, bridge::array& target);

/// Makes an output an operand of a statement. All outputs of one identity share a pass.
void bind_output(codegen::operand_list& operands, const codegen::argument& identity,
                 const problem& posed, output wanted);

/// Waits, and throws an argument_error that names the first row with a NaN in it.
void require_numbers(const bridge::array& results);

}  // namespace viennacl::ext::bayesopt
