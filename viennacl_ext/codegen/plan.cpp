#include "viennacl_ext/codegen/plan.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "viennacl_ext/codegen/graph_queries.hpp"
#include "viennacl_ext/codegen/kernel_layout.hpp"
#include "viennacl_ext/codegen/parameters.hpp"
#include "viennacl_ext/codegen/skeleton.hpp"
#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext::codegen {
namespace {

/// A kernel with more values takes drivers long to build, and its writer recurses as deep.
constexpr std::size_t most_values = 512;

/// Cuts a statement into as few kernels as it can. What is cut goes into a temporary.
class planner {
 public:
  explicit planner(const signature& statement) : plan_{graph(statement), {}} {
    std::vector<store> targets;
    for (const lowering lower : statement.results) {
      const array_traits& target = statement.arrays[statement.first_target() + targets.size()];
      const value_id result = lower(values(), restricted(target_axes, target.dimensions));
      targets.push_back(
          {values().convert(result, target.type), values().load(target.same_as, target_axes)});
    }
    for (const store prerequisite : values().prerequisites()) add_kernel(prepared({prerequisite}));
    assign(prepared(std::move(targets)));
  }

  plan take() { return std::move(plan_); }

 private:
  /// Values of more axes come first, so that the smaller ones can be computed from them.
  struct more_axes {
    bool operator()(axis_set a, axis_set b) const {
      return std::pair(std::popcount(a), a) > std::pair(std::popcount(b), b);
    }
  };

  /// The state of a search for what one kernel cannot compute itself.
  struct cut_search {
    axis_set kept = 0;
    bool may_reduce = true;
    bool may_stage = true;
    const value* first_reduction = nullptr;
    std::map<axis_set, std::vector<value_id>, more_axes> cuts{};
    std::set<value_id> cheap{};
  };

  graph& values() { return plan_.graph; }

  const skeleton* own_loops() { return values().statement().loops; }

  void add_kernel(std::vector<store> stores) {
    plan_.kernels.push_back(lay_out_kernel(values(), std::move(stores)));
  }

  void add_last_kernel(std::vector<store> targets) {
    add_kernel(std::move(targets));
    if (own_loops()) use_own_loops(values().statement(), plan_.kernels.back());
  }

  axis_set packed_axes(const std::vector<store>& stores) {
    axis_set packed = 0;
    for (const auto [result, destination] : stores) {
      if (stores_words(values(), destination)) {
        packed |= only(values().contiguous_axis(destination));
      }
    }
    return packed;
  }

  /// Computes what the stores' own kernel cannot, and makes them read that.
  std::vector<store> prepared(std::vector<store> stores) {
    // Reductions finish entry by entry, which does not suit storing words of bits.
    compute_cuts(results_of(stores), {.kept = values()[stores.front().destination].axes,
                                      .may_reduce = packed_axes(stores) == 0 && !own_loops(),
                                      .may_stage = !own_loops() || !own_loops()->scatters});
    for (store& each : stores) each.value = within_limits(each.value);
    return stores;
  }

  void assign(std::vector<store> targets) {
    const bool in_place = std::ranges::none_of(
        targets, [&](const store& target) { return reads_overwritten(target.value, targets); });
    if (in_place && std::popcount(packed_axes(targets)) <= 1 &&
        fits_one_kernel(values(), results_of(targets))) {
      return add_last_kernel(std::move(targets));
    }
    compute_temporaries(results_of(targets), values()[targets.front().destination].axes);
    for (const store& target : targets) {
      add_last_kernel({{stored_.at(target.value), target.destination}});
    }
  }

  static std::vector<value_id> results_of(const std::vector<store>& stores) {
    std::vector<value_id> results;
    results.reserve(stores.size());
    for (const store& each : stores) results.push_back(each.value);
    return results;
  }

  /// Whether some work-item would read an entry that another one writes.
  bool reads_overwritten(value_id root, const std::vector<store>& targets) {
    bool found = false;
    graph_walk<bool>(values()).from(root, false, [&](value_id id, bool in_reduction) {
      const value& read = values()[id];
      const auto overwrites = [&](const store& target) {
        return values()[target.destination].slot == read.slot &&
               (target.destination != id || in_reduction);
      };
      found |= read.reads_array() && (values().array(read.slot).overlaps_target ||
                                      std::ranges::any_of(targets, overwrites));
      return in_reduction || read.kind == value_kind::reduce;
    });
    return found;
  }

  void compute_cuts(const std::vector<value_id>& roots, cut_search search) {
    graph_walk<axis_set> walk(values());
    for (const value_id root : roots) {
      walk.from(root, search.kept, [&](value_id id, axis_set loop) -> std::optional<axis_set> {
        if (stored_.contains(id)) return std::nullopt;
        if (!must_cut(id, loop, search)) return loop | only(values()[id].reduced);
        search.cuts[values()[id].axes].push_back(id);
        return std::nullopt;
      });
    }
    for (const auto& [axes, cuts] : search.cuts) compute_temporaries(cuts, axes);
  }

  bool must_cut(value_id id, axis_set loop, cut_search& search) {
    const value& examined = values()[id];
    if (examined.kind == value_kind::bernoulli && !search.may_stage) return true;
    if (examined.axes != loop) return is_expensive(id, search.cheap);  // It would be repeated.
    return examined.kind == value_kind::reduce && !(loop == search.kept && adopt(examined, search));
  }

  /// A kernel's reductions share one loop.
  static bool adopt(const value& reduction, cut_search& search) {
    if (!search.first_reduction) search.first_reduction = &reduction;
    const value& first = *search.first_reduction;
    const skeleton& loops = *first.reduction->skeleton;
    return search.may_reduce && first.reduced == reduction.reduced &&
           &loops == reduction.reduction->skeleton && (loops.fuses || &first == &reduction);
  }

  /// `cheap` has the values that are known not to be, and gains more.
  bool is_expensive(value_id root, std::set<value_id>& cheap) {
    bool found = false;
    const std::set<value_id> seen = still_to_compute(root, [&](value_id id) {
      const value& examined = values()[id];
      const bool costly = examined.kind == value_kind::gather ||
                          examined.kind == value_kind::random ||
                          (examined.function && examined.function->costly);
      // A function of scalars alone is computed once per work-item, which beats a launch.
      found |= examined.kind == value_kind::reduce || (costly && examined.axes != 0);
      return !found && !cheap.contains(id);
    });
    if (!found) cheap.insert(seen.begin(), seen.end());
    return found;
  }

  /// The values behind `root` that have not been cut, as far as `goes_on`; inputs come first.
  std::set<value_id> still_to_compute(value_id root, auto goes_on) {
    std::set<value_id> found;
    graph_walk<bool>(values()).from(root, {}, [&](value_id id, bool state) -> std::optional<bool> {
      if (stored_.contains(id) || !goes_on(id)) return std::nullopt;
      found.insert(id);
      return state;
    });
    return found;
  }

  /// Computes `roots`, in one kernel if they fit, after whatever that kernel needs.
  void compute_temporaries(std::vector<value_id> roots, axis_set axes) {
    compute_cuts(roots, {.kept = axes});
    std::ranges::sort(roots);
    roots.erase(std::unique(roots.begin(), roots.end()), roots.end());
    std::vector<store> stores;
    std::map<value_id, value_id> read_back;
    for (const value_id root : roots) {
      if (stored_.contains(root)) continue;
      const value_id result = within_limits(root);
      const element_type type = values()[result].type;
      const element_type stored_type = type == element_type::mask ? element_type::u8 : type;
      const value_id temporary =
          values().add_temporary(stored_type, axes, best_lane_axis(values(), roots, axes));
      stores.push_back({values().convert(result, stored_type), temporary});
      read_back[root] = values().convert(temporary, type);
      if (fits_one_kernel(values(), results_of(stores))) continue;
      add_kernel({stores.begin(), stores.end() - 1});
      stores.erase(stores.begin(), stores.end() - 1);
    }
    if (!stores.empty()) add_kernel(std::move(stores));
    stored_.merge(read_back);
  }

  /// `root` as it reads the temporaries, with `change` applied to each value after its inputs.
  value_id rewritten(value_id root, auto change) {
    std::map<value_id, value_id> changed;
    const auto now = [&](value_id id) {
      const auto found = changed.find(id);
      return found != changed.end() ? found->second : stored_.at(id);
    };
    for (const value_id id : still_to_compute(root, [](value_id /*id*/) { return true; })) {
      std::vector<value_id> inputs = values()[id].inputs;
      std::ranges::transform(inputs, inputs.begin(), now);
      const value_id updated = values().with_inputs(id, std::move(inputs));
      if (const auto cut = stored_.find(updated); cut != stored_.end()) {
        stored_[id] = cut->second;
      } else {
        changed[id] = change(updated);
      }
    }
    return now(root);
  }

  value_id using_temporaries(value_id root) { return rewritten(root, std::identity()); }

  std::size_t size_of(value_id root) {
    return reachable(values(), {&root, 1}, at_reductions::go_on).size();
  }

  bool fits(value_id root) {
    return size_of(root) <= most_values && fits_one_kernel(values(), {&root, 1});
  }

  /// Reads the temporaries. What is too large for a kernel is cut from its leaves on, as soon as it
  /// grows so, which never takes a look at more than a kernel or two.
  value_id within_limits(value_id root) {
    root = using_temporaries(root);
    return fits(root) ? root : rewritten(root, [this](value_id id) { return cut_to_fit(id); });
  }

  /// Cuts off the largest parts that fit a kernel until the rest does.
  value_id cut_to_fit(value_id root) {
    while (!fits(root)) {
      const value_id shorter = using_temporaries(root);
      if (std::exchange(root, shorter) != shorter) continue;
      const bool lacks_parameters = !fits_one_kernel(values(), {&root, 1});
      std::optional<value_id> largest;
      // Reading a mask back takes three values.
      std::size_t largest_size = lacks_parameters ? array_parameter_bytes : 3;
      for (const value_id part : reachable(values(), {&root, 1}, at_reductions::go_on)) {
        const std::size_t size =
            lacks_parameters ? parameter_bytes(values(), {&part, 1}) : size_of(part);
        if (size > largest_size && std::popcount(values()[part].axes) <= 2 && fits(part)) {
          largest = part;
          largest_size = size;
        }
      }
      if (!largest && !lacks_parameters) break;
      if (!largest) {
        throw argument_error(
            "assignment: too many operands vary with the example, the row and the column at once");
      }
      compute_temporaries({*largest}, values()[*largest].axes);
    }
    return root;
  }

  plan plan_;
  std::map<value_id, value_id> stored_;  ///< what has been cut, and the value that reads it back
};

}  // namespace

plan make_plan(const signature& statement) { return planner(statement).take(); }

}  // namespace viennacl::ext::codegen
