#pragma once

#include <optional>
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
  /// A target in which work-items read each other's stores, which `restrict` would forbid.
  std::optional<slot_id> read_back{};

  static std::string array_name(slot_id array);
  static std::string stride_name(slot_id array, dimension along);
  /// Of a mask: the bit at which it starts in its first word.
  static std::string shift_name(slot_id array);
  static std::string collected_name(slot_id target);
  static std::string argument_name(value_id argument);
  static std::string totals_name(value_id reduction);
  static std::string partials_name(value_id reduction);
  static std::string stage_name(value_id mask, phase where);

  std::vector<value_id> staged(phase where) const {
    return where == phase::terms ? staged_term_masks(spec, form) : spec.result_masks;
  }

  /// A parameter_block named `passed`; the arrays; scratch memory for each reduction; and the
  /// fault record if it may be needed.
  std::string parameters() const;
  /// Unpacks `passed`, finds the work-group's tile and declares the mask stages.
  std::string prologue() const;
  static std::string declare_shared(element_type type, const std::string& name, std::size_t size);
  /// The 32 bits of a stored mask from entry 32 * `index` on, along its contiguous dimension.
  std::string mask_word(slot_id array, const std::string& index);
  /// Fills the stages of a phase and waits until they can be read.
  std::string stage_masks(phase where);

  /// Puts a definition before the kernel, once.
  void require(const std::string& definition);
  /// Requires functions/`name`.cl for packets $S$N of $W entries of $B bits, and gives its
  /// function.
  std::string helper(std::string_view name, element_type type, std::size_t width);
  /// call_text(), with the function's helper required.
  std::string call(const element_function& function, element_type result, element_type operand,
                   std::size_t width, std::span<const std::string> inputs);
  /// The whole program around the kernel.
  std::string program(const std::string& kernel) const;

 private:
  void require_for(std::string_view definition, element_type type, std::size_t width);
  std::string constants() const;
  std::string parameter_fields() const;

  std::vector<std::string> definitions_;
};

/// Whether an array's stride along a dimension is known only at run time.
inline bool passes_stride(const array_traits& array, dimension along) {
  return contains(array.dimensions, along) && along != array.contiguous;
}

}  // namespace viennacl::ext::codegen
