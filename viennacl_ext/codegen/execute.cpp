#include "viennacl_ext/codegen/execute.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>

#include "viennacl_ext/codegen/parameters.hpp"
#include "viennacl_ext/codegen/schedule.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::codegen {
namespace {

/// A plan with its kernels for one queue, whose lock guards it.
class cached_plan {
 public:
  cached_plan(runtime::queue& queue, const signature& statement)
      : queue_(queue), plan_(make_plan(statement)) {
    require_support(plan_, queue.device());
  }

  void run(operand_list& operands) {
    const auto guard = queue_.lock();
    const schedule sizes(plan_, operands, queue_.device());
    const return_on_exit returning{borrowed_};
    for (const value_id load : plan_.graph.temporaries()) {
      array_view& view = operands.arrays.emplace_back(sizes.temporary(load));
      view.buffer = borrow(view.capacity * bits_of(view.type) / 8);
    }
    if (!is_fitted_to(sizes.target_shape(), operands)) {
      fitted_to_.largest_group = 0;  // Matches nothing, in case a build fails.
      runtime::in_groups_that_fit([&] { fit(sizes); });
      fitted_to_.target = sizes.target_shape();
      fitted_to_.inner_extents = operands.inner_extents;
      fitted_to_.largest_group = runtime::largest_group(queue_.device());
    }
    partials_.clear();
    for (const ready_kernel& next : ready_) {
      for (const value_id reduction : next.scheduled.spec->reductions) {
        partials_.push_back(borrow(next.scheduled.partials_bytes(plan_.graph[reduction].type)));
      }
    }
    for (const ready_kernel& next : ready_) {
      grid tiles = next.scheduled.grid;
      launch(next, tiles, operands);
      if (tiles.parts == 1) continue;
      tiles.z_size = 0;
      tiles.parts_to_collect = std::exchange(tiles.parts, 1);
      launch(next, tiles, operands);
    }
    queue_.submit();
  }

 private:
  struct return_on_exit {
    std::vector<runtime::buffer_pool::lease>& leases;
    ~return_on_exit() { leases.clear(); }
  };

  struct built_kernel {
    const kernel_spec* spec;
    tiling form;
    runtime::kernel* kernel;
  };

  struct ready_kernel {
    scheduled_kernel scheduled;
    runtime::kernel* kernel;
    std::size_t first_partials;
  };

  /// All that a schedule depends on.
  struct run_sizes {
    shape target;
    std::vector<std::size_t> inner_extents;
    std::size_t largest_group = 0;
  };

  bool is_fitted_to(const shape& target, const operand_list& operands) const {
    return fitted_to_.largest_group == runtime::largest_group(queue_.device()) &&
           fitted_to_.target == target && fitted_to_.inner_extents == operands.inner_extents;
  }

  void fit(const schedule& sizes) {
    ready_.clear();
    std::size_t partials = 0;
    for (const kernel_spec& spec : plan_.kernels) {
      const scheduled_kernel scheduled = sizes.fit(spec);
      if (!scheduled.spec) continue;
      ready_.push_back({scheduled, &kernel_for(scheduled), partials});
      ready_.back().kernel->require_group(scheduled.form.group_size());
      partials += spec.reductions.size();
    }
  }

  cl_mem borrow(std::size_t bytes) { return borrowed_.emplace_back(queue_.borrow(bytes)).get(); }

  runtime::kernel& kernel_for(const scheduled_kernel& scheduled) {
    const kernel_spec& spec = *scheduled.spec;
    for (const built_kernel& built : built_) {
      if (built.spec == &spec && built.form == scheduled.form) return *built.kernel;
    }
    runtime::kernel& kernel =
        queue_.kernel_for(spec.skeleton->write(plan_.graph, spec, scheduled.form));
    built_.push_back({&spec, scheduled.form, &kernel});
    return kernel;
  }

  /// Follows kernel_source::parameters().
  void launch(const ready_kernel& next, const grid& tiles, const operand_list& operands) {
    const kernel_spec& spec = *next.scheduled.spec;
    cl_mem faults = spec.records_faults ? queue_.fault_record() : nullptr;
    runtime::kernel& kernel = *next.kernel;
    kernel.push_if_changed(parameter_block(tiles, plan_.graph, spec, operands).words());
    for (const slot_id slot : spec.arrays) kernel.push(operands.arrays[slot].buffer);
    for (std::size_t index = 0; index < spec.reductions.size(); ++index) {
      kernel.push(partials_[next.first_partials + index]);
    }
    if (faults) kernel.push(faults);
    kernel.launch(queue_.get(), std::size_t{tiles.tiles} * tiles.parts,
                  next.scheduled.form.group_size());
  }

  runtime::queue& queue_;
  plan plan_;
  std::vector<built_kernel> built_;
  run_sizes fitted_to_;
  std::vector<ready_kernel> ready_;
  // Of the current run; members so that their memory is reused.
  std::vector<cl_mem> partials_;
  std::vector<runtime::buffer_pool::lease> borrowed_;
};

struct signature_hash {
  std::size_t operator()(const signature& statement) const { return statement.hash(); }
};

struct plan_cache {
  std::mutex mutex;
  std::map<const runtime::queue*, std::unordered_map<signature, cached_plan, signature_hash>> plans;
};

cached_plan& find_plan(runtime::queue& queue, const signature& statement) {
  // Plans are never removed, so each thread can remember a few and skip the lock.
  struct remembered {
    const runtime::queue* queue;
    std::pair<const signature, cached_plan>* entry;
  };
  static constinit thread_local std::array<remembered, 61> recent{};
  remembered& last = recent[statement.hash() % recent.size()];
  if (last.queue != &queue || last.entry->first != statement) {
    static plan_cache& cache = *new plan_cache;  // Lasts as long as the queues.
    const std::scoped_lock lock(cache.mutex);
    last = {&queue, &*cache.plans[&queue].try_emplace(statement, queue, statement).first};
  }
  return last.entry->second;
}

}  // namespace

void execute(runtime::queue& queue, const signature& statement, operand_list& operands) {
  find_plan(queue, statement).run(operands);
}

}  // namespace viennacl::ext::codegen
