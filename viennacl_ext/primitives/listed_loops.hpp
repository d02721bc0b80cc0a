#pragma once

#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/primitives/list_storage.hpp"

namespace viennacl::ext::primitives {

/// Runs a statement on vectors at the listed positions alone.
void run_at(bridge::statement& work, const list_storage& positions);

}  // namespace viennacl::ext::primitives
