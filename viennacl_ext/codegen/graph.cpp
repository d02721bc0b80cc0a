#include "viennacl_ext/codegen/graph.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "viennacl_ext/codegen/graph_queries.hpp"
#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext::codegen {
namespace {

constexpr element_function plain_conversion{.name = "cast", .text = "convert_$T($0)"};
// OpenCL asks that NaN saturate to 0, but not every driver obliges.
constexpr element_function saturating_conversion{.name = "cast",
                                                 .text = "convert_$T_sat($0 == $0 ? $0 : 0)"};
constexpr element_function count_bits{
    .name = "count", .text = "count_bits_$T($0)", .helper = "count_bits"};

/// Lowering a tree recurses into its subtrees, but only so far.
constexpr std::size_t deepest_subtree = 64;
struct too_deep {
  slot_id subtree;
  axis_map along;
};

std::size_t hash_of(const value& hashed) {
  std::size_t mixed = std::hash<const void*>{}(hashed.function) + hashed.slot;
  for (const value_id input : hashed.inputs) mixed = mixed * 1000003 + input;
  return mixed;
}

bool is_masked_product(const graph& values, value_id id, element_type type) {
  return values[id].type == type && values.is_masked(id) &&
         values[values[id].inputs[1]].function == &functions::multiply;
}

}  // namespace

value_id graph::next_array(axis_map along) { return load(array(used_.arrays++).same_as, along); }

value_id graph::next_argument(element_type type) {
  return intern({.kind = value_kind::argument,
                 .type = type,
                 .slot = signature_.same_argument[used_.arguments++]});
}

value_id graph::next_random(element_type type, axis_map along) {
  return intern({.kind = type == element_type::mask ? value_kind::bernoulli : value_kind::random,
                 .type = type,
                 .axes = axes_in(along),
                 .slot = signature_.same_argument[used_.arguments++],
                 .along = along});
}

value_id graph::next_subtree(axis_map along) {
  const placed_subtree wanted(signature_.mentions[used_.mentions++], along);
  if (const auto found = lowered_.find(wanted); found != lowered_.end()) return found->second;
  if (subtree_depth_ == deepest_subtree) throw too_deep{wanted.first, along};
  if (subtree_depth_ > 0) return lower_subtree(wanted);

  // What lies too deep is lowered first, from here. Starting again then finds all that was done.
  const operand_cursor outer = used_;
  for (std::vector pending{wanted}; !pending.empty();) {
    try {
      lower_subtree(pending.back());
      pending.pop_back();
    } catch (const too_deep& deferred) {
      pending.emplace_back(deferred.subtree, deferred.along);
      subtree_depth_ = 0;
    }
  }
  used_ = outer;
  return lowered_.at(wanted);
}

value_id graph::lower_subtree(const placed_subtree& wanted) {
  const subtree& tree = signature_.subtrees[wanted.first];
  const operand_cursor outer = std::exchange(used_, tree.start);
  ++subtree_depth_;
  const value_id root = tree.lower(*this, wanted.second);
  --subtree_depth_;
  used_ = outer;
  return lowered_[wanted] = root;
}

axis_id graph::next_inner_axis(axis_set in_use) {
  const slot_id extent = signature_.same_extent[used_.inner_extents++];
  axis_id axis = first_inner_axis;
  for (const inner_axis& known : inner_axes_) {
    if (known.extent == extent && known.words_of == no_axis && (in_use & only(axis)) == 0) {
      return axis;
    }
    ++axis;
  }
  return add_axis({extent});
}

axis_id graph::add_axis(inner_axis added) {
  const auto axis = static_cast<axis_id>(first_inner_axis + inner_axes_.size());
  if (axis == std::numeric_limits<axis_set>::digits) {
    throw argument_error("assignment: a statement may reduce over at most 62 different lengths");
  }
  inner_axes_.push_back(added);
  return axis;
}

// Entry by entry

value_id graph::position(axis_id axis) {
  return intern({.kind = value_kind::position, .type = element_type::i64, .axes = only(axis)});
}

value_id graph::apply(const element_function& function, std::vector<value_id> inputs) {
  if (function.rule == type_rule::comparison) return compare(function, inputs[0], inputs[1]);

  std::vector<element_type> types;
  types.reserve(inputs.size());
  for (const value_id input : inputs) types.push_back(type_of(input));
  const element_type type = operand_type(function.rule, types);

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
  return call(function, result_type(function.rule, types), std::move(inputs));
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

// Reductions

value_id graph::reduce(const reduction& how, element_type type, axis_id axis,
                       std::vector<value_id> inputs) {
  if (&how == &reductions::sum && is_packed(inputs[0], axis)) {
    return reduce(how, type, word_axis(axis),
                  {call(count_bits, element_type::u32, {words(inputs[0], axis)})});
  }
  value folded{.kind = value_kind::reduce,
               .type = type,
               .axes = axes_of(inputs) & ~only(axis),
               .reduction = &how,
               .reduced = axis};
  if (&how == &reductions::sum && is_floating(type) && is_masked_product(*this, inputs[0], type)) {
    const value& term = values_[inputs[0]];
    const value& product = values_[term.inputs[1]];
    folded.reduction = &reductions::sum_of_selected_products;
    inputs = {term.inputs[0], product.inputs[0], product.inputs[1]};
  } else if (how.locates) {
    folded.located = reduce(*how.locates, type_of(inputs[0]), axis, inputs);
  } else {
    for (value_id& input : inputs) input = convert(input, type);
  }
  folded.inputs = std::move(inputs);
  return intern(std::move(folded));
}

value_id graph::reduce_over(const reduction& how, element_type type, axis_set axes,
                            std::vector<value_id> inputs) {
  const axis_id first = best_lane_axis(*this, inputs, axes);
  const value_id totals = reduce(how, type, first, std::move(inputs));
  if (axes == only(first)) return totals;
  return reduce(how.adds ? reductions::sum : how, type, last_axis(axes & ~only(first)), {totals});
}

value_id graph::reduce_words(const reduction& how, element_type type, axis_id axis,
                             std::vector<value_id> masks) {
  for (value_id& mask : masks) mask = words(mask, axis);
  return reduce(how, type, word_axis(axis), std::move(masks));
}

bool graph::is_masked(value_id id) const {
  const value& examined = values_[id];
  return examined.function == &functions::select && values_[examined.inputs[2]].literal == "0";
}

/// Whether a value is a mask whose words along `axis` need no packing.
bool graph::is_packed(value_id mask, axis_id axis) const {
  const value& examined = values_[mask];
  if (examined.type != element_type::mask) return false;
  if (examined.kind == value_kind::load) {
    return contiguous_axis(mask) == axis && !array(examined.slot).shares_words;
  }
  // The word forms of two operands (and, or, xor) leave the padding zero.
  return examined.function && !examined.function->word_text.empty() &&
         examined.inputs.size() == 2 && is_packed(examined.inputs[0], axis) &&
         is_packed(examined.inputs[1], axis);
}

axis_id graph::word_axis(axis_id axis) {
  const auto known = std::ranges::find(inner_axes_, axis, &inner_axis::words_of);
  if (known == inner_axes_.end()) return add_axis({inner(axis).extent, axis});
  return static_cast<axis_id>(first_inner_axis + (known - inner_axes_.begin()));
}

value_id graph::words(value_id mask, axis_id axis) {
  if (!is_packed(mask, axis)) mask = in_memory(mask, values_[mask].axes | only(axis), axis);
  value packed = values_[mask];
  if (packed.kind == value_kind::apply) {
    return call(*packed.function, element_type::u32,
                {words(packed.inputs[0], axis), words(packed.inputs[1], axis)});
  }
  std::ranges::replace(packed.along, axis, word_axis(axis));
  packed.type = element_type::u32;
  packed.axes = axes_in(packed.along);
  return intern(std::move(packed));
}

// Memory

value_id graph::gather(value_id source, axis_map along, std::span<const value_id> indices,
                       value_id fallback) {
  std::array<value_id, std::numeric_limits<axis_set>::digits> index_along{};
  const auto* index = indices.data();
  for (const axis_id axis : along) {
    if (axis != no_axis) index_along[axis] = *index++;
  }
  value_id entries = source;
  if (values_[source].axes != 0) {
    source = as_load(source);
    value gathered{
        .kind = value_kind::gather, .type = type_of(source), .slot = values_[source].slot};
    for (const axis_id axis : values_[source].along) {
      if (axis != no_axis) gathered.inputs.push_back(index_along[axis]);
    }
    gathered.axes = axes_of(gathered.inputs);
    entries = intern(std::move(gathered));
  }
  fallback = convert(fallback, type_of(entries));
  for (const value_id each : indices) {
    const value_id missing = compare(functions::less, each, constant(element_type::i64, "0"));
    entries = apply(functions::select, {missing, fallback, entries});
  }
  return entries;
}

std::array<value_id, 3> graph::address_of(value_id source, axis_map along) {
  const value whole = values_[as_load(source)];
  const auto stride = [&](axis_id axis) {
    const auto found =
        static_cast<dimension>(std::ranges::find(whole.along, axis) - whole.along.begin());
    if (found == no_dimension) return constant(element_type::i64, "0");
    if (found == array(whole.slot).contiguous) return constant(element_type::i64, "1");
    return intern({.kind = value_kind::address,
                   .type = element_type::i64,
                   .slot = whole.slot,
                   .stride_along = found});
  };
  return {intern({.kind = value_kind::address, .type = whole.type, .slot = whole.slot}),
          stride(along[row]), stride(along[column])};
}

value_id graph::as_load(value_id source) {
  if (values_[source].kind == value_kind::load) return source;
  const axis_set axes = values_[source].axes;
  return in_memory(source, axes, best_lane_axis(*this, {&source, 1}, axes));
}

/// A load of a temporary that holds the value.
value_id graph::in_memory(value_id id, axis_set axes, axis_id contiguous) {
  for (const auto [stored, load] : prerequisites_) {
    if (stored == id && values_[load].axes == axes && contiguous_axis(load) == contiguous) {
      return load;
    }
  }
  prerequisites_.push_back({id, add_temporary(type_of(id), axes, contiguous)});
  return prerequisites_.back().destination;
}

value_id graph::add_temporary(element_type type, axis_set axes, axis_id contiguous) {
  const auto slot = static_cast<slot_id>(signature_.arrays.size() + temporaries_.size());
  array_traits traits{.same_as = slot, .type = type, .aligned = true};
  axis_map along{no_axis, contiguous, no_axis};
  if (std::popcount(axes) == 1) {
    traits.dimensions = vector_dimensions;
    traits.contiguous = row;
  } else if (axes != 0) {
    traits.dimensions = matrix_dimensions;
    traits.contiguous = column;
    along = {no_axis, last_axis(axes & ~only(contiguous)), contiguous};
  }
  temporary_traits_.push_back(traits);
  return temporaries_.emplace_back(load(slot, along));
}

const array_traits& graph::array(slot_id slot) const {
  const std::size_t operands = signature_.arrays.size();
  return slot < operands ? signature_.arrays[slot] : temporary_traits_[slot - operands];
}

value_id graph::load(slot_id slot, axis_map along) {
  const array_traits& traits = array(slot);
  along = restricted(along, traits.dimensions);
  return intern({.kind = value_kind::load,
                 .type = traits.type,
                 .axes = axes_in(along),
                 .slot = slot,
                 .along = along});
}

axis_id graph::contiguous_axis(value_id id) const {
  const value& leaf = values_[id];
  if (leaf.kind != value_kind::load) return leaf.along[column];
  const dimension contiguous = array(leaf.slot).contiguous;
  return contiguous == no_dimension ? no_axis : leaf.along[contiguous];
}

// Values

value_id graph::with_inputs(value_id original, std::vector<value_id> inputs) {
  value changed = values_[original];
  if (changed.reduction && changed.reduction->locates) {
    changed.located = with_inputs(changed.located, inputs);
  }
  changed.inputs = std::move(inputs);
  return intern(std::move(changed));
}

value_id graph::intern(value added) {
  const std::size_t hash = hash_of(added);
  for (auto [alike, end] = by_hash_.equal_range(hash); alike != end; ++alike) {
    if (values_[alike->second] == added) return alike->second;
  }
  values_.push_back(std::move(added));
  return by_hash_.emplace(hash, static_cast<value_id>(values_.size() - 1))->second;
}

value_id graph::constant(element_type type, std::string_view literal) {
  return intern({.kind = value_kind::constant, .type = type, .literal = literal});
}

value_id graph::call(const element_function& function, element_type type,
                     std::vector<value_id> inputs) {
  const axis_set axes = axes_of(inputs);
  return intern({.kind = value_kind::apply,
                 .type = type,
                 .axes = axes,
                 .function = &function,
                 .inputs = std::move(inputs)});
}

axis_set graph::axes_of(std::span<const value_id> ids) const {
  axis_set axes = 0;
  for (const value_id id : ids) axes |= values_[id].axes;
  return axes;
}

}  // namespace viennacl::ext::codegen
