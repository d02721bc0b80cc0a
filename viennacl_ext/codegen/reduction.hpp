#pragma once

#include <string_view>

#include "viennacl_ext/codegen/element_function.hpp"

namespace viennacl::ext::codegen {

struct skeleton;
extern const skeleton reduce_skeleton;

/// A way to fold one axis away. Terms are taken in an order that depends on the device and the
/// sizes, but never on timing.
struct reduction {
  std::string_view name;
  std::string_view identity;      ///< OpenCL C; $L and $H are the type's lowest and highest values
  element_function accumulate{};  ///< of the running total and one entry of each operand
  element_function combine{};     ///< of two totals
  const codegen::skeleton* skeleton = &reduce_skeleton;
  bool adds = false;  ///< totals are combined by addition
  /// If set, this is the first position at which the operand equals that minimum or maximum.
  const reduction* locates = nullptr;
};

namespace reductions {

inline constexpr reduction sum{.name = "sum",
                               .identity = "0",
                               .accumulate = functions::add,
                               .combine = functions::add,
                               .adds = true};

}  // namespace reductions
}  // namespace viennacl::ext::codegen
