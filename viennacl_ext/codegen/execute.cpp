#include "viennacl_ext/codegen/execute.hpp"

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "viennacl_ext/codegen/parameters.hpp"
#include "viennacl_ext/codegen/schedule.hpp"
#include "viennacl_ext/runtime/per_thread.hpp"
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

  const signature& statement() const { return plan_.graph.statement(); }
  bool is_for(const runtime::queue& queue, const signature& wanted) const {
    return &queue == &queue_ && wanted == statement();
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
    std::shared_ptr<runtime::kernel> kernel;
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
    built_.push_back({&spec, scheduled.form,
                      queue_.kernel_for(spec.skeleton->write(plan_.graph, spec, scheduled.form))});
    return *built_.back().kernel;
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

/// The plans that were looked up last. A plan's kernels end with it, unless another uses them too.
class plan_cache {
 public:
  std::shared_ptr<cached_plan> find(runtime::queue& queue, const signature& statement) {
    const std::scoped_lock lock(mutex_);
    for (auto [alike, end] = by_hash_.equal_range(statement.hash()); alike != end; ++alike) {
      if (!(*alike->second)->is_for(queue, statement)) continue;
      latest_first_.splice(latest_first_.begin(), latest_first_, alike->second);
      return latest_first_.front();
    }
    latest_first_.push_front(std::make_shared<cached_plan>(queue, statement));
    by_hash_.emplace(statement.hash(), latest_first_.begin());
    if (latest_first_.size() > most_plans) drop_oldest();
    return latest_first_.front();
  }

 private:
  using plans = std::list<std::shared_ptr<cached_plan>>;

  void drop_oldest() {
    const auto oldest = std::prev(latest_first_.end());
    auto entry = by_hash_.equal_range((*oldest)->statement().hash()).first;
    while (entry->second != oldest) ++entry;
    by_hash_.erase(entry);
    latest_first_.erase(oldest);
  }

  std::mutex mutex_;
  plans latest_first_;
  std::unordered_multimap<std::size_t, plans::iterator> by_hash_;
};

cached_plan& find_plan(runtime::queue& queue, const signature& statement) {
  // Each thread holds on to a few, and so skips the lock.
  auto& recent = runtime::per_thread<std::array<std::shared_ptr<cached_plan>, 61>>();
  std::shared_ptr<cached_plan>& last = recent[statement.hash() % recent.size()];
  if (!last || !last->is_for(queue, statement)) {
    static plan_cache& cache = *new plan_cache;  // Lasts as long as the queues.
    last = cache.find(queue, statement);
  }
  return *last;
}

}  // namespace

void execute(runtime::queue& queue, const signature& statement, operand_list& operands) {
  find_plan(queue, statement).run(operands);
}

}  // namespace viennacl::ext::codegen
