#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "viennacl_ext/codegen/element_function.hpp"
#include "viennacl_ext/codegen/reduction.hpp"
#include "viennacl_ext/codegen/signature.hpp"

namespace viennacl::ext::codegen {

using axis_set = std::uint64_t;

constexpr axis_set only(axis_id axis) { return axis == no_axis ? 0 : axis_set{1} << axis; }
constexpr axis_set axes_in(const axis_map& map) {
  return only(map[0]) | only(map[1]) | only(map[2]);
}

/// `map` with no axis for the dimensions outside `kept`.
constexpr axis_map restricted(axis_map map, dimension_set kept) {
  for (const dimension member : all_dimensions) {
    if (!contains(kept, member)) map[member] = no_axis;
  }
  return map;
}

/// The targets' rows and columns are the first two axes; every later one is reduced somewhere.
inline constexpr axis_map target_axes{no_axis, 0, 1};
inline constexpr axis_id first_reduced_axis = 2;

enum class value_kind : std::uint8_t { load, argument, constant, bernoulli, apply, reduce };

struct value {
  value_kind kind = value_kind::constant;
  element_type type = element_type::f32;
  axis_set axes = 0;  ///< those that it varies along
  slot_id slot = 0;   ///< load: the array; argument, bernoulli: the argument
  axis_map along{no_axis, no_axis, no_axis};   ///< load, bernoulli
  std::string_view literal{};                  ///< constant
  const element_function* function = nullptr;  ///< apply
  const codegen::reduction* reduction = nullptr;
  axis_id reduced = no_axis;
  std::vector<value_id> inputs{};

  friend bool operator==(const value&, const value&) = default;
};

/// A statement as plain data: values that depend on loop axes. Equal values are stored once, and
/// all conversions are explicit. The next_* functions consume the statement's operands, so a tree
/// must call them in the order in which it binds its operands.
class graph {
 public:
  explicit graph(signature described) : signature_(std::move(described)) {}

  value_id next_array(axis_map along);
  value_id next_argument(element_type type);
  /// Random bits that are generated in blocks along `along[column]`.
  value_id next_bernoulli(axis_map along);
  /// An axis outside `in_use`. Reductions of equal length get the same one, so they can be fused.
  axis_id next_reduced_axis(axis_set in_use);

  /// Converts the inputs by the function's type rule.
  value_id apply(const element_function& function, std::vector<value_id> inputs);
  value_id convert(value_id input, element_type type);
  value_id reduce(const reduction& how, element_type type, axis_id axis,
                  std::vector<value_id> inputs);

  /// For the planner: a further array, a read of any array, and a value with its inputs replaced.
  slot_id add_array(array_traits traits);
  value_id load(slot_id array, axis_map along);
  value_id with_inputs(value_id original, std::vector<value_id> inputs);

  const value& operator[](value_id id) const { return values_[id]; }
  const std::vector<value>& values() const { return values_; }
  const array_traits& array(slot_id slot) const { return signature_.arrays[slot]; }
  /// Where operand_list::reduced_extents has the extent of a reduced axis.
  slot_id extent_slot(axis_id axis) const { return extent_slots_[axis - first_reduced_axis]; }
  /// The axis along which a load's entries are adjacent, or a Bernoulli mask's are generated.
  axis_id contiguous_axis(value_id id) const;

 private:
  value_id intern(value added);
  value_id constant(element_type type, std::string_view literal);
  value_id call(const element_function& function, element_type type, std::vector<value_id> inputs);
  value_id compare(const element_function& comparison, value_id a, value_id b);
  element_type type_of(value_id id) const { return values_[id].type; }

  signature signature_;
  std::vector<value> values_;
  std::vector<slot_id> extent_slots_;
  slot_id arrays_used_ = 0;
  slot_id arguments_used_ = 0;
  slot_id extents_used_ = 0;
};

}  // namespace viennacl::ext::codegen
