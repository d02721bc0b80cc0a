#include "viennacl_ext/codegen/explanation.hpp"

#include <ostream>

#include "viennacl_ext/codegen/schedule.hpp"

namespace viennacl::ext {

explanation codegen::explain(const device& target, const signature& statement,
                             const operand_list& operands) {
  const plan planned = make_plan(statement);
  require_support(planned, target);
  const schedule sizes(planned, operands, target);
  explanation result;
  result.device = target.name;
  for (const computed_array& operand : operands.computed) {
    result.routines.emplace_back(operand.routine);
  }
  const auto add_temporary = [&result](std::size_t bytes) {
    result.temporaries += bytes > 0 ? 1 : 0;
    result.temporary_bytes += bytes;
  };

  std::vector<array_view> arrays = operands.arrays;
  const auto bytes_of = [&arrays](std::size_t slot) {
    return divide_up(arrays[slot].shape.entries() * bits_of(arrays[slot].type), 8);
  };
  for (const value_id load : planned.graph.temporaries()) {
    arrays.push_back(sizes.temporary(load));
    add_temporary(bytes_of(arrays.size() - 1));
  }
  for (const kernel_spec& spec : planned.kernels) {
    const scheduled_kernel scheduled = sizes.fit(spec);
    if (!scheduled.spec) continue;
    result.kernels.push_back({std::string(spec.skeleton->name), scheduled.launches(),
                              std::size_t{scheduled.grid.tiles} * scheduled.grid.parts,
                              scheduled.form.group_size(),
                              spec.skeleton->write(planned.graph, spec, scheduled.form)});
    result.launches += scheduled.launches();
    for (const value_id id : spec.reductions) {
      add_temporary(scheduled.partials_bytes(planned.graph[id].type));
    }
    for (const slot_id slot : spec.reads) result.bytes_read += bytes_of(slot);
    for (const slot_id slot : spec.writes) result.bytes_written += bytes_of(slot);
  }
  return result;
}

std::ostream& operator<<(std::ostream& out, const explanation& shown) {
  out << "device " << shown.device;
  for (const std::string& routine : shown.routines) out << "\nroutine " << routine;
  out << "\nkernels " << shown.kernels.size() << "\nlaunches " << shown.launches << "\ntemporaries "
      << shown.temporaries << "\ntemporary_bytes " << shown.temporary_bytes << "\nbytes_read "
      << shown.bytes_read << "\nbytes_written " << shown.bytes_written << '\n';
  for (const explanation::kernel& kernel : shown.kernels) {
    out << "\n// " << kernel.skeleton << ": " << kernel.groups << " groups of " << kernel.group_size
        << '\n'
        << kernel.source;
  }
  return out;
}

}  // namespace viennacl::ext
