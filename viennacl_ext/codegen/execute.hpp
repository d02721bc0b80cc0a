#pragma once

#include "viennacl_ext/codegen/signature.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext::codegen {

/// The cache of plans holds this many.
inline constexpr std::size_t most_plans = 2048;

/// Enqueues a statement, planning and building it if it is new to the queue. Nothing is launched
/// until every kernel is built and every temporary is allocated. Appends the temporaries to
/// `operands`.
void execute(runtime::queue& queue, const signature& statement, operand_list& operands);

}  // namespace viennacl::ext::codegen
