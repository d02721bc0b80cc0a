#include "viennacl_ext/codegen/graph.hpp"

#include <algorithm>
#include <limits>

#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext::codegen {
namespace {

constexpr element_function plain_conversion{.name = "cast", .text = "convert_$T($0)"};
// OpenCL asks that NaN saturate to 0, but not every driver obliges.
constexpr element_function saturating_conversion{.name = "cast",
                                                 .text = "convert_$T_sat($0 == $0 ? $0 : 0)"};

}  // namespace

value_id graph::next_array(axis_map along) { return load(array(arrays_used_++).same_as, along); }

value_id graph::next_argument(element_type type) {
  return intern({.kind = value_kind::argument,
                 .type = type,
                 .slot = signature_.same_argument[arguments_used_++]});
}

value_id graph::next_bernoulli(axis_map along) {
  return intern({.kind = value_kind::bernoulli,
                 .type = element_type::mask,
                 .axes = axes_in(along),
                 .slot = signature_.same_argument[arguments_used_++],
                 .along = along});
}

axis_id graph::next_reduced_axis(axis_set in_use) {
  const slot_id extent = signature_.same_extent[extents_used_++];
  axis_id axis = first_reduced_axis;
  for (const slot_id known : extent_slots_) {
    if (known == extent && (in_use & only(axis)) == 0) return axis;
    ++axis;
  }
  if (axis == std::numeric_limits<axis_set>::digits) {
    throw argument_error("assignment: a statement may reduce over at most 62 different lengths");
  }
  extent_slots_.push_back(extent);
  return axis;
}

value_id graph::apply(const element_function& function, std::vector<value_id> inputs) {
  if (function.rule == type_rule::comparison) return compare(function, inputs[0], inputs[1]);

  std::vector<element_type> types;
  types.reserve(inputs.size());
  for (const value_id input : inputs) types.push_back(type_of(input));
  const element_type type = result_type(function.rule, types);

  if (function.rule == type_rule::product) {
    if (type == element_type::mask) return apply(functions::logical_and, inputs);
    // Selecting rather than multiplying is what turns a dropped NaN or infinity into 0.
    for (const std::size_t side : {0U, 1U}) {
      if (types[side] != element_type::mask) continue;
      return call(functions::select, type,
                  {inputs[side], convert(inputs[1 - side], type), constant(type, "0")});
    }
  }
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const bool is_condition = function.rule == type_rule::selection && index == 0;
    inputs[index] = convert(inputs[index], is_condition ? element_type::mask : type);
  }
  return call(function, type, std::move(inputs));
}

value_id graph::compare(const element_function& comparison, value_id a, value_id b) {
  const auto compare_as = [this](const element_function& how, element_type type, value_id left,
                                 value_id right) {
    return call(how, element_type::mask, {convert(left, type), convert(right, type)});
  };
  const element_type common = arithmetic_type(type_of(a), type_of(b));
  const bool a_signed = is_signed_integer(type_of(a));
  const bool loses_sign = (a_signed || is_signed_integer(type_of(b))) && is_integer(common) &&
                          !is_signed_integer(common);
  if (!loses_sign) return compare_as(comparison, common, a, b);
  if (common == element_type::u32) return compare_as(comparison, element_type::i64, a, b);

  // No type holds both. A negative number compares with any unsigned one as it does with 0.
  const value_id zero = constant(element_type::i64, "0");
  return call(functions::select, element_type::mask,
              {compare_as(functions::less, element_type::i64, a_signed ? a : b, zero),
               compare_as(comparison, element_type::i64, a_signed ? a : zero, a_signed ? zero : b),
               compare_as(comparison, common, a, b)});
}

value_id graph::convert(value_id input, element_type type) {
  const element_type from = type_of(input);
  if (from == type) return input;
  if (type == element_type::mask) {
    return call(functions::not_equal, type, {input, constant(from, "0")});
  }
  if (from == element_type::mask) {
    return call(functions::select, type, {input, constant(type, "1"), constant(type, "0")});
  }
  const bool saturates = is_floating(from) && is_integer(type);
  return call(saturates ? saturating_conversion : plain_conversion, type, {input});
}

value_id graph::reduce(const reduction& how, element_type type, axis_id axis,
                       std::vector<value_id> inputs) {
  axis_set axes = 0;
  for (value_id& input : inputs) {
    input = convert(input, type);
    axes |= values_[input].axes;
  }
  return intern({.kind = value_kind::reduce,
                 .type = type,
                 .axes = axes & ~only(axis),
                 .reduction = &how,
                 .reduced = axis,
                 .inputs = std::move(inputs)});
}

slot_id graph::add_array(array_traits traits) {
  traits.same_as = static_cast<slot_id>(signature_.arrays.size());
  signature_.arrays.push_back(traits);
  return traits.same_as;
}

value_id graph::load(slot_id array, axis_map along) {
  const array_traits& traits = signature_.arrays[array];
  along = restricted(along, traits.dimensions);
  return intern({.kind = value_kind::load,
                 .type = traits.type,
                 .axes = axes_in(along),
                 .slot = array,
                 .along = along});
}

value_id graph::with_inputs(value_id original, std::vector<value_id> inputs) {
  value changed = values_[original];
  changed.inputs = std::move(inputs);
  return intern(std::move(changed));
}

axis_id graph::contiguous_axis(value_id id) const {
  const value& leaf = values_[id];
  if (leaf.kind == value_kind::bernoulli) return leaf.along[column];
  const dimension contiguous = array(leaf.slot).contiguous;
  return contiguous == no_dimension ? no_axis : leaf.along[contiguous];
}

value_id graph::intern(value added) {
  const auto found = std::find(values_.begin(), values_.end(), added);
  const auto id = static_cast<value_id>(found - values_.begin());
  if (found == values_.end()) values_.push_back(std::move(added));
  return id;
}

value_id graph::constant(element_type type, std::string_view literal) {
  return intern({.kind = value_kind::constant, .type = type, .literal = literal});
}

value_id graph::call(const element_function& function, element_type type,
                     std::vector<value_id> inputs) {
  axis_set axes = 0;
  for (const value_id input : inputs) axes |= values_[input].axes;
  return intern({.kind = value_kind::apply,
                 .type = type,
                 .axes = axes,
                 .function = &function,
                 .inputs = std::move(inputs)});
}

}  // namespace viennacl::ext::codegen
