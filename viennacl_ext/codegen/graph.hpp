#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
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

/// The targets' rows and columns are the first two axes. Every later one is inner: it is reduced
/// somewhere, or belongs to the source of a gather.
inline constexpr axis_map target_axes{no_axis, 0, 1};
inline constexpr axis_id first_inner_axis = 2;

struct inner_axis {
  slot_id extent = 0;          ///< in operand_list::inner_extents
  axis_id words_of = no_axis;  ///< if set, this counts the words of masks packed along that axis
};

enum class value_kind : std::uint8_t {
  load,  ///< of an array's entries, or of a mask's words if the type is u32
  gather,
  address,  ///< of a whole array, or one of its strides
  argument,
  constant,
  position,
  bernoulli,
  random,  ///< uniform bits of type u32 or u64, or normal numbers of a floating type
  apply,
  reduce
};

struct value {
  value_kind kind = value_kind::constant;
  element_type type = element_type::f32;
  axis_set axes = 0;                           ///< those that it varies along
  slot_id slot = 0;                            ///< the array that it reads, or else its argument
  axis_map along{no_axis, no_axis, no_axis};   ///< load, bernoulli, random
  dimension stride_along = no_dimension;       ///< address
  std::string_view literal{};                  ///< constant
  const element_function* function = nullptr;  ///< apply
  const codegen::reduction* reduction = nullptr;
  axis_id reduced = no_axis;
  value_id located = 0;            ///< the extreme that a reduction locates, if it does
  std::vector<value_id> inputs{};  ///< for a gather, an index for each dimension of the array

  bool reads_array() const {
    return kind == value_kind::load || kind == value_kind::gather || kind == value_kind::address;
  }
  bool takes_argument() const {
    return kind == value_kind::argument || kind == value_kind::bernoulli ||
           kind == value_kind::random;
  }
  bool is_floating_sum() const { return reduction && reduction->adds && is_floating(type); }

  friend bool operator==(const value&, const value&) = default;
};

struct store {
  value_id value;
  value_id destination;  ///< a load that would read the value back
};

/// A statement as plain data: values that depend on loop axes. Equal values are stored once,
/// each after its inputs, and all conversions are explicit. The next_* functions consume the
/// statement's operands, so a tree must call them in the order in which it binds its operands.
class graph {
 public:
  explicit graph(signature described) : signature_(std::move(described)) {}

  value_id next_array(axis_map along);
  value_id next_argument(element_type type);
  /// Random values that are generated in blocks along `along[column]`: a Bernoulli mask, bits or
  /// normal numbers.
  value_id next_random(element_type type, axis_map along);
  /// A tree whose type is known only at run time.
  value_id next_subtree(axis_map along);
  /// A function that is specialised at run time.
  const element_function& next_function() { return *signature_.functions[used_.functions++]; }
  /// An axis outside `in_use`. Reductions of equal length get the same one, so they can be fused.
  axis_id next_inner_axis(axis_set in_use);

  value_id constant(element_type type, std::string_view literal);
  value_id position(axis_id axis);
  /// Converts the inputs by the function's type rule.
  value_id apply(const element_function& function, std::vector<value_id> inputs);
  /// Converts nothing. If the first input is an address, scalars are not made into packets.
  value_id call(const element_function& function, element_type type, std::vector<value_id> inputs);
  value_id convert(value_id input, element_type type);
  /// Converts the inputs to `type`, unless the reduction locates.
  value_id reduce(const reduction& how, element_type type, axis_id axis,
                  std::vector<value_id> inputs);
  /// Of two axes, the one along which the inputs lie in memory is folded first.
  value_id reduce_over(const reduction& how, element_type type, axis_set axes,
                       std::vector<value_id> inputs);
  /// A reduction over the words of masks, with 32 entries along `axis` in each and zero padding.
  value_id reduce_words(const reduction& how, element_type type, axis_id axis,
                        std::vector<value_id> masks);
  /// The entries of `source` at an i64 index for each axis of `along`, in the order of the
  /// dimensions. An index is in range, or else negative and gives `fallback`.
  value_id gather(value_id source, axis_map along, std::span<const value_id> indices,
                  value_id fallback);
  /// A matrix of numbers in memory: its address, and its strides along the rows and the columns.
  std::array<value_id, 3> address_of(value_id source, axis_map along);

  /// For the planner: a read of any array or of a new one, and a value with its inputs replaced.
  value_id load(slot_id slot, axis_map along);
  value_id add_temporary(element_type type, axis_set axes, axis_id contiguous);
  value_id with_inputs(value_id original, std::vector<value_id> inputs);

  const value& operator[](value_id id) const { return values_[id]; }
  const std::vector<value>& values() const { return values_; }
  const signature& statement() const { return signature_; }
  const array_traits& array(slot_id slot) const;
  const inner_axis& inner(axis_id axis) const { return inner_axes_[axis - first_inner_axis]; }
  /// A load of each; their slots follow the statement's.
  const std::vector<value_id>& temporaries() const { return temporaries_; }
  /// Values that must be in memory before the rest is computed, each after those that it reads.
  const std::vector<store>& prerequisites() const { return prerequisites_; }
  /// The axis along which a load's entries are adjacent, or random values are generated.
  axis_id contiguous_axis(value_id id) const;
  /// Whether a value is its second input where its first is set, and 0 elsewhere.
  bool is_masked(value_id id) const;

 private:
  /// A subtree along some axes.
  using placed_subtree = std::pair<slot_id, axis_map>;

  value_id lower_subtree(const placed_subtree& wanted);
  value_id intern(value added);
  value_id compare(const element_function& comparison, value_id a, value_id b);
  axis_id add_axis(inner_axis added);
  value_id in_memory(value_id id, axis_set axes, axis_id contiguous);
  value_id as_load(value_id source);
  bool is_packed(value_id mask, axis_id axis) const;
  axis_id word_axis(axis_id axis);
  value_id words(value_id mask, axis_id axis);
  element_type type_of(value_id id) const { return values_[id].type; }
  axis_set axes_of(std::span<const value_id> ids) const;

  signature signature_;
  std::vector<value> values_;
  std::unordered_multimap<std::size_t, value_id> by_hash_;
  std::vector<inner_axis> inner_axes_;
  std::vector<value_id> temporaries_;
  std::vector<array_traits> temporary_traits_;
  std::vector<store> prerequisites_;
  operand_cursor used_;
  std::map<placed_subtree, value_id> lowered_;
  std::size_t subtree_depth_ = 0;
};

}  // namespace viennacl::ext::codegen
