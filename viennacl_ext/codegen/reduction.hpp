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

inline constexpr reduction sum_of_products{
    .name = "prod",
    .identity = "0",
    .accumulate = {.name = "prod",
                   .text = "fma($1, $2, $0)",
                   .signed_text = "as_$T(as_$U($0) + as_$U($1) * as_$U($2))",
                   .unsigned_text = "$0 + $1 * $2"},
    .combine = functions::add,
    .adds = true};

/// Of a mask and two floating factors. One predicated instruction does the work of three.
inline constexpr reduction sum_of_selected_products{
    .name = "sum",
    .identity = "0",
    .accumulate = {.name = "sum", .text = "$1 ? fma($2, $3, $0) : $0"},
    .combine = functions::add,
    .adds = true};

template <bool Largest>
inline constexpr reduction extreme =
    Largest ? reduction{"max", "$L", functions::max, functions::max}
            : reduction{"min", "$H", functions::min, functions::min};

template <bool Largest>
inline constexpr reduction first_extreme{
    .name = Largest ? "argmax" : "argmin", .identity = "$H", .locates = &extreme<Largest>};

}  // namespace reductions
}  // namespace viennacl::ext::codegen
