#include "viennacl_ext/codegen/execute.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>

#include "viennacl_ext/codegen/kernel_source.hpp"
#include "viennacl_ext/codegen/schedule.hpp"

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
    std::size_t scratch_slot = 0;
    for (const value_id load : plan_.temporaries) {
      array_view& view = operands.arrays.emplace_back(sizes.temporary(load));
      view.buffer = queue_.scratch(scratch_slot++, view.capacity * bits_of(view.type) / 8);
    }
    ready_.clear();
    partials_.clear();
    for (const kernel_spec& spec : plan_.kernels) {
      const scheduled_kernel scheduled = sizes.fit(spec);
      if (!scheduled.spec) continue;
      ready_.push_back({scheduled, &kernel_for(scheduled), partials_.size()});
      for (const value_id reduction : spec.reductions) {
        const std::size_t bytes = scheduled.partials_bytes(plan_.graph[reduction].type);
        partials_.push_back(bytes == 0 ? nullptr : queue_.scratch(scratch_slot++, bytes));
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
  }

 private:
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
    runtime::kernel& kernel = *next.kernel;
    kernel.push(tiles);
    for (const slot_id slot : spec.arrays) {
      const array_view& view = operands.arrays[slot];
      kernel.push(view.buffer);
      kernel.push(cl_ulong{view.offset});
      for (const dimension along : all_dimensions) {
        if (passes_stride(plan_.graph.array(slot), along)) {
          kernel.push(cl_ulong{view.strides[along]});
        }
      }
    }
    for (const value_id id : spec.arguments) {
      const argument& passed = operands.arguments[plan_.graph[id].slot];
      kernel.push_bytes(passed.data(), passed.size());
    }
    for (std::size_t index = 0; index < spec.reductions.size(); ++index) {
      kernel.push(partials_[next.first_partials + index]);
    }
    kernel.launch(queue_.get(), std::size_t{tiles.tiles} * tiles.parts,
                  next.scheduled.form.group_size());
  }

  runtime::queue& queue_;
  plan plan_;
  std::vector<built_kernel> built_;
  // Of the current run; members so that their memory is reused.
  std::vector<ready_kernel> ready_;
  std::vector<cl_mem> partials_;
};

struct signature_hash {
  std::size_t operator()(const signature& statement) const { return statement.hash(); }
};

struct plan_cache {
  std::mutex mutex;
  std::map<const runtime::queue*, std::unordered_map<signature, cached_plan, signature_hash>> plans;
};

cached_plan& find_plan(runtime::queue& queue, const signature& statement) {
  static plan_cache& cache = *new plan_cache;  // Lasts as long as the queues.
  const std::scoped_lock lock(cache.mutex);
  return cache.plans[&queue].try_emplace(statement, queue, statement).first->second;
}

}  // namespace

void execute(runtime::queue& queue, const signature& statement, operand_list& operands) {
  find_plan(queue, statement).run(operands);
}

}  // namespace viennacl::ext::codegen
