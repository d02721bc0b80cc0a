#include "viennacl_ext/codegen/plan.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "viennacl_ext/codegen/kernel_layout.hpp"

namespace viennacl::ext::codegen {
namespace {

/// Cuts a statement into as few kernels as it can. What is cut goes into a temporary.
class planner {
 public:
  explicit planner(const signature& statement) : plan_{graph(statement), {}, {}} {
    std::vector<store> targets;
    for (const lowering lower : statement.results) {
      const array_traits& target = statement.arrays[statement.first_target() + targets.size()];
      const value_id result = lower(values(), restricted(target_axes, target.dimensions));
      targets.push_back(
          {values().convert(result, target.type), values().load(target.same_as, target_axes)});
    }
    assign(std::move(targets));
  }

  plan take() { return std::move(plan_); }

 private:
  /// The state of a search for what one kernel cannot compute itself.
  struct cut_search {
    axis_set kept = 0;
    bool may_reduce = true;
    const value* first_reduction = nullptr;
    std::map<axis_set, std::vector<value_id>> cuts{};
  };

  graph& values() { return plan_.graph; }

  void assign(std::vector<store> targets) {
    const axis_set kept = values()[targets.front().destination].axes;
    axis_set packed = 0;
    for (const store& target : targets) {
      if (values()[target.destination].type != element_type::mask) continue;
      packed |= only(values().contiguous_axis(target.destination));
    }
    // Reductions finish entry by entry, which does not suit storing words of bits.
    compute_cuts(results_of(targets), {.kept = kept, .may_reduce = packed == 0});
    for (store& target : targets) target.value = using_temporaries(target.value);

    const bool in_place = std::ranges::none_of(targets, [&](const store& target) {
      return reads_overwritten(target.value, targets, false);
    });
    if (in_place && std::popcount(packed) <= 1) {
      plan_.kernels.push_back(lay_out_kernel(values(), std::move(targets)));
      return;
    }
    compute_temporaries(results_of(targets), kept);
    for (const store& target : targets) {
      plan_.kernels.push_back(
          lay_out_kernel(values(), {{stored_.at(target.value), target.destination}}));
    }
  }

  static std::vector<value_id> results_of(const std::vector<store>& stores) {
    std::vector<value_id> results;
    results.reserve(stores.size());
    for (const store& each : stores) results.push_back(each.value);
    return results;
  }

  /// Whether some work-item would read an entry that another one writes.
  bool reads_overwritten(value_id id, const std::vector<store>& targets, bool in_reduction) {
    const value& read = values()[id];
    if (read.kind == value_kind::load) {
      return values().array(read.slot).overlaps_target ||
             std::ranges::any_of(targets, [&](const store& target) {
               return values()[target.destination].slot == read.slot &&
                      (target.destination != id || in_reduction);
             });
    }
    return std::ranges::any_of(read.inputs, [&](value_id input) {
      return reads_overwritten(input, targets, in_reduction || read.kind == value_kind::reduce);
    });
  }

  void compute_cuts(const std::vector<value_id>& roots, cut_search search) {
    for (const value_id root : roots) find_cuts(root, search.kept, search);
    for (const auto& [axes, cuts] : search.cuts) compute_temporaries(cuts, axes);
  }

  void find_cuts(value_id id, axis_set loop, cut_search& search) {
    if (stored_.contains(id)) return;
    const value& examined = values()[id];
    const bool is_reduction = examined.kind == value_kind::reduce;
    const bool repeated = examined.axes != loop;
    if (repeated ? is_expensive(id)
                 : is_reduction && !(loop == search.kept && adopt(examined, search))) {
      search.cuts[examined.axes].push_back(id);
      return;
    }
    for (const value_id input : examined.inputs) {
      find_cuts(input, loop | only(examined.reduced), search);
    }
  }

  /// A kernel's reductions share one loop.
  static bool adopt(const value& reduction, cut_search& search) {
    if (!search.first_reduction) search.first_reduction = &reduction;
    return search.may_reduce && search.first_reduction->reduced == reduction.reduced &&
           search.first_reduction->reduction->skeleton == reduction.reduction->skeleton;
  }

  bool is_expensive(value_id id) {
    const value& examined = values()[id];
    if (stored_.contains(id)) return false;
    if (examined.kind == value_kind::reduce) return true;
    // A function of scalars alone is computed once per work-item, which beats a launch.
    if (examined.function && examined.function->costly && examined.axes != 0) return true;
    return std::ranges::any_of(examined.inputs,
                               [this](value_id input) { return is_expensive(input); });
  }

  /// Computes `roots` in one kernel, after whatever that kernel needs.
  void compute_temporaries(const std::vector<value_id>& roots, axis_set axes) {
    compute_cuts(roots, {.kept = axes});
    std::map<value_id, value_id> results;
    for (const value_id root : roots) {
      if (!stored_.contains(root)) results[root] = using_temporaries(root);
    }
    std::vector<store> stores;
    for (const auto& [root, result] : results) {
      const element_type type = values()[result].type;
      const element_type stored_type = type == element_type::mask ? element_type::u8 : type;
      const value_id temporary =
          add_temporary(stored_type, axes, best_lane_axis(values(), roots, axes));
      stores.push_back({values().convert(result, stored_type), temporary});
      stored_[root] = values().convert(temporary, type);
    }
    if (!stores.empty()) plan_.kernels.push_back(lay_out_kernel(values(), std::move(stores)));
  }

  value_id add_temporary(element_type type, axis_set axes, axis_id contiguous) {
    array_traits traits{.type = type, .aligned = true};
    axis_map along{no_axis, contiguous, no_axis};
    if (std::popcount(axes) == 1) {
      traits.dimensions = vector_dimensions;
      traits.contiguous = row;
    } else if (axes != 0) {
      traits.dimensions = matrix_dimensions;
      traits.contiguous = column;
      along = {no_axis, static_cast<axis_id>(std::countr_zero(axes & ~only(contiguous))),
               contiguous};
    }
    return plan_.temporaries.emplace_back(values().load(values().add_array(traits), along));
  }

  value_id using_temporaries(value_id id) {
    if (const auto found = stored_.find(id); found != stored_.end()) return found->second;
    std::vector<value_id> inputs = values()[id].inputs;
    for (value_id& input : inputs) input = using_temporaries(input);
    return values().with_inputs(id, std::move(inputs));
  }

  plan plan_;
  std::map<value_id, value_id> stored_;  ///< what has been cut, and the value that reads it back
};

}  // namespace

plan make_plan(const signature& statement) { return planner(statement).take(); }

}  // namespace viennacl::ext::codegen
