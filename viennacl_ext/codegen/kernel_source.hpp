#pragma once

#include <string>
#include <vector>

#include "viennacl_ext/codegen/tiling.hpp"

namespace viennacl::ext::codegen {

/// Where in a kernel a value is computed.
enum class phase { terms, results };

/// The parts of a kernel's text that all skeletons share.
class kernel_source {
 public:
  kernel_source(const graph& all_values, const kernel_spec& kernel, const tiling& chosen)
      : values(all_values), spec(kernel), form(chosen) {}

  const graph& values;
  const kernel_spec& spec;
  const tiling& form;

  static std::string array_name(slot_id array);
  static std::string stride_name(slot_id array, dimension along);
  static std::string argument_name(value_id argument);
  static std::string totals_name(value_id reduction);
  static std::string partials_name(value_id reduction);
  static std::string stage_name(value_id mask, phase where);

  const std::vector<value_id>& staged(phase where) const {
    return where == phase::terms ? spec.term_masks : spec.result_masks;
  }

  /// The grid; each array with its offset and the strides that are not 1; the arguments; and
  /// scratch memory for each reduction.
  std::string parameters() const;
  /// Applies the arrays' offsets and declares the totals and the mask stages.
  std::string declarations() const;
  /// Fills the stages of a phase and waits until they can be read.
  std::string stage_masks(phase where);

  /// Puts a definition before the kernel, once.
  void require(const std::string& definition);
  /// The whole program around the kernel.
  std::string program(const std::string& kernel) const;

 private:
  std::string constants() const;

  std::vector<std::string> definitions_;
};

/// Whether an array's stride along a dimension is a kernel parameter.
inline bool passes_stride(const array_traits& array, dimension along) {
  return contains(array.dimensions, along) && along != array.contiguous;
}

}  // namespace viennacl::ext::codegen
