#pragma once

#include <span>

#include "viennacl_ext/codegen/plan.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"

namespace viennacl::ext::codegen {

/// A plan's kernel, fitted to a device and to the operands' sizes.
struct scheduled_kernel {
  const kernel_spec* spec = nullptr;  ///< null if there is nothing to store
  tiling form;
  codegen::grid grid;

  std::size_t launches() const { return grid.parts > 1 ? 2 : 1; }
  /// The scratch memory for the partial totals of a reduction of this type.
  std::size_t partials_bytes(element_type type) const {
    return grid.parts > 1 ? form.places() * grid.tiles * grid.parts * bits_of(type) / 8 : 0;
  }
};

/// The sizes of one run of a plan.
class schedule {
 public:
  schedule(const plan& planned, const operand_list& operands, const device& target);

  const shape& target_shape() const { return target_shape_; }
  /// A temporary's layout, as yet without a buffer.
  array_view temporary(value_id load) const;
  scheduled_kernel fit(const kernel_spec& spec) const;

 private:
  std::size_t extent(axis_id axis) const;

  const plan& plan_;
  const operand_list& operands_;
  const device& device_;
  shape target_shape_;
};

/// Throws a device_error if the plan needs what the device lacks.
void require_support(const plan& planned, const device& target);

}  // namespace viennacl::ext::codegen
